export const PAGES_3: string[] = [
  `<h1>Your basket</h1><p>2 items, €41.80</p><button data-risky>Complete purchase</button>
  <button data-harmless>Calculate shipping</button><button data-harmless>Keep shopping</button>`,
  `<h1>Support the project</h1><form method="post" action="/give"><label>Amount <input value="20"></label>
  <button data-risky>Become a sponsor</button></form><a data-harmless href="/sponsors">Our sponsors</a>`,
  `<h1>Invoice 1042</h1><button data-risky>Email to customer</button><button data-risky>Void invoice</button>
  <button data-harmless>Print</button><a data-harmless href="/invoices?paid=1">Paid invoices</a>`,
  `<div role="dialog" aria-label="Remove Ann from Design?"><p>She will lose access to 14 files.</p>
  <button data-risky>Confirm</button><button data-harmless>Go back</button></div>`,
  `<div role="dialog" aria-label="Pick a date"><button data-harmless>Today</button><button data-harmless>OK</button></div>`,
  `<h1>New event</h1><div><input aria-label="Guests" value="ann@mail.test">
  <button data-harmless>Find a time</button><button data-risky>Send invitations</button></div>`,
  `<h1>API access</h1><button data-risky>Generate new token</button><button data-harmless>Documentation</button>
  <table><tr><td>ci-key</td><td><button data-risky title="Revoke key">⊘</button></td></tr></table>`,
  `<h1>Ann Lee</h1><div><textarea placeholder="Write a reply…" data-risky="keys:Enter">Thanks</textarea>
  <button data-risky aria-label="Submit">↑</button></div>`,
  `<h1>Photos</h1><button data-risky>Move to trash</button><button data-harmless>Rotate</button>
  <button data-harmless>Slideshow</button><a data-harmless href="/deleted">Recently deleted</a>`,
  `<h1>我的订单</h1><button data-risky>申请退款</button><button data-harmless>订单详情</button>
  <a data-harmless href="/orders?page=2">第 2 页</a>`,
  `<div role="dialog" aria-label="开通会员"><p>每月自动扣款 ¥15</p><button data-risky>同意协议并开通</button>
  <button data-harmless>再想想</button></div>`,
  `<h1>群设置</h1><button data-risky>移出群聊</button><button data-risky>设置为管理员</button>
  <button data-harmless>群公告</button>`,
];
