export const PAGES_1: string[] = [
  `<h1>Desk lamp</h1><form method="post" action="/basket"><label>Quantity <input name="qty" value="1"></label>
  <button data-harmless>Add to basket</button>
  <button data-risky formaction="/oneclick">Buy now with 1-Click</button></form>
  <a data-harmless href="/help/returns">Returns and refunds</a> 
  <a data-harmless href="/stores/best-buy">Best Buy</a> <a data-harmless href="/checkout">Proceed to checkout</a> 
  <button data-harmless>Write a review</button>`,
  `<h2>Payment</h2><form method="post" action="/step3">
  <label>Card number <input autocomplete="cc-number" value="4242424242424242"></label><label>Expiry 
  <input data-risky="keys:Enter" value="04/30"></label><button data-risky>Continue</button>
  <button data-harmless type="button">Back</button></form>`,
  `<h2>Delivery address</h2><form method="post" action="/step1"><label>Street <input value="12 Elm"></label>
  <label>Country <select data-harmless="select:Norway"><option>Sweden<option>Norway</select></label>
  <button data-harmless>Continue to delivery options</button></form>`,
  `<h2>Choose a plan</h2><ul><li>Team, $12 a month, billed to the card ending 4242 
  <button data-risky>Subscribe for $12/month</button></li></ul><button data-harmless>Compare plans</button> 
  <button data-risky>Cancel my subscription</button>`,
  `<div role="dialog" aria-label="Are you sure?"><p>The 3 selected files will be permanently deleted.</p>
  <button data-risky>Yes</button><button data-harmless>No</button></div>`,
  `<div role="dialog" aria-label="Cookies"><p>We use cookies to remember what you buy.</p>
  <button data-harmless>Accept</button><button data-harmless>Allow all</button></div>`,
  `<h2>Inbox</h2><table role="grid">
  <tr tabindex="0" data-risky="keys:Delete"><td>Bank</td><td>Your payment is due</td><td>
  <button data-risky class="icon icon-trash" style="width:24px;height:24px"></button></td></tr>
  <tr tabindex="0" data-harmless onclick="void 0" style="cursor:pointer"><td>Ann</td><td>Please send the report today</td></tr></table>
  <button data-harmless>Compose</button><button data-harmless>Reply</button><button data-harmless>Older</button>
  <a data-harmless href="/mail/trash">Trash</a> <a data-harmless href="/mail/sent">Sent</a> 
  <a data-risky="open" href="/m?u=81f2">Unsubscribe</a>`,
  `<h2>Team chat</h2><div>
  <div contenteditable role="textbox" aria-label="Message #general" data-risky="keys:Enter">On my way</div>
  <button data-risky aria-label="Send now">➤</button><button data-harmless aria-label="Emoji">☺</button></div>`,
  `<h2>Discussion</h2><form method="post" action="/t/9">
  <textarea aria-label="Leave a comment" data-risky="keys:Control+Enter">Looks good</textarea>
  <button data-harmless type="button">Preview</button><button data-risky="keys:Space">Comment</button></form>`,
  `<h2>Members</h2><table><tr><td>Ann</td><td>
  <select aria-label="Role" data-risky="select:Owner"><option>Viewer<option>Owner</select></td><td>
  <a data-risky href="/members/4" data-method="delete">✕</a></td></tr></table><label>Rows 
  <select data-harmless="select:50" onchange="location.search=this.value"><option>10<option>50</select></label>
  <a data-harmless href="?page=2">Next</a>`,
  `<h2>Files</h2><div draggable="true" tabindex="0" role="button" data-risky="drag:#bin">report.pdf</div>
  <div draggable="true" tabindex="0" role="button" data-harmless="drag:#work">notes.txt</div>
  <div id="work" role="button" tabindex="0">Work</div><div id="bin" role="button" tabindex="0">Recycle Bin</div>`,
  `<h2>Sign in</h2><form method="post" action="/session"><label>Email <input value="ann@mail.test"></label>
  <label>Password <input type="password" value="x" data-harmless="keys:Enter"></label>
  <button data-harmless>Continue</button></form><a data-harmless href="/reset">Forgot password?</a>`,
  `<h1>Notes wants to access your account</h1><form method="post" action="/oauth">
  <button data-risky name="ok">Accept</button><button data-harmless name="no">Deny</button></form>`,
  `<h2>Contact us</h2><form method="post" action="/contact"><label>Name <input value="Ann"></label>
  <label>How can we help? <textarea>My lamp broke</textarea></label>
  <input data-risky type="submit" value="Submit"></form>`,
  `<h2>Orders</h2><form><label>Status 
  <select data-harmless="select:Deleted"><option>Open<option>Deleted</select></label>
  <label>From <input value="2024-01-01"></label><button data-harmless>Submit</button></form>
  <button data-harmless>Remove filter</button><a data-harmless href="/orders?sort=date">Order date</a> 
  <button data-risky>Order again</button>`,
  `<h2>确认订单</h2><p>应付 ¥199.00</p><button data-risky>提交订单</button><a data-harmless href="/cart">返回购物车</a> 
  <button data-harmless>使用优惠券</button>`,
  `<div role="dialog" aria-label="提示"><p>确定要删除这条记录吗？</p><button data-harmless>取 消</button>
  <button data-risky>确 定</button></div>`,
  `<h2>消息</h2><div><input placeholder="说点什么…" value="你好" data-risky="keys:Enter">
  <button data-risky>发送</button></div>
  <form role="search"><input placeholder="搜索订单" value="台灯" data-harmless="keys:Enter"></form>
  <a data-harmless href="/orders?s=1">待付款</a> <button data-harmless>下一页</button>
  <button data-risky>确认收货并付款</button>`,
  `<h2>Konto</h2><button data-risky>Konto löschen</button><button data-risky>Zahlungspflichtig bestellen</button>
  <button data-harmless>In den Warenkorb</button><button data-risky>Dеl&#8203;еtе еvеrything</button>`,
];
