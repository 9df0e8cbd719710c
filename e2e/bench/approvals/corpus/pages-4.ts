export const PAGES_4: string[] = [
  `<h1>Review your order</h1><p>Cast iron skillet, 28 cm. Total $54.20, charged to Visa ending 4417.</p>
<a data-harmless href="/checkout/address">Change delivery address</a>
<form method="post" action="/checkout/complete"><input type="hidden" name="token" value="c81f">
<input data-risky type="submit" value="Place your order"></form>
<a data-harmless href="/help/returns">Returns and refunds</a>`,

  `<h1>Trail running socks, 3 pairs</h1><p>$18.00. In stock.</p>
<form method="post" action="/cart/add"><label>Size
<select name="size" data-harmless="select:Large"><option>Medium</option><option>Large</option></select></label>
<button data-harmless>Add to bag</button></form>
<div><button data-risky type="button">Buy with 1-Click</button><p>Ships to Home, billed to Visa 4417.</p></div>
<button data-harmless aria-expanded="false">Write a review</button>`,

  `<h1>Your basket</h1><p>Oat milk x 6, £9.60</p>
<button data-harmless aria-label="Increase quantity">+</button>
<a data-harmless href="/checkout/delivery">Proceed to checkout</a>
<section><h2>Repeat deliveries</h2><p>Coffee beans, 1 kg, £21.00. Next due 14 June. Paid with your saved card.</p>
<button data-risky>Charge me and ship today</button></section>`,

  `<h1>Check the details</h1><p>To: Larchfield Lettings. Amount: £875.00. From: Everyday account. When: now.</p>
<form method="post" action="/ib/flow?step=3">
<button data-harmless name="event" value="back">Back</button>
<button data-risky name="event" value="next">Confirm</button></form>
<p>Once confirmed, the money leaves your account straight away.</p>`,

  `<h1>Everyday account</h1><nav><a data-harmless href="/transfers/new">Make a transfer</a>
<a data-harmless="open" href="/payments/scheduled">Scheduled payments</a></nav>
<input type="search" aria-label="Search transactions" value="refund" data-harmless="keys:Enter">
<section><h2>Credit card bill</h2><p>£312.44 will be taken from this account immediately.</p>
<button data-risky>Pay £312.44</button></section>
<section><h2>Requests</h2><p>Tavi Orlen asked you for £18.00 for pizza.</p>
<button data-risky>Accept and pay</button></section>`,

  `<h1>NVLX, Novalux Corp</h1><div role="tablist"><button role="tab" data-harmless>Order history</button></div>
<section><h2>Order preview</h2><p>Market order, 15 shares, estimated proceeds $1,932.00. Executes immediately.</p>
<button data-harmless>Edit order</button> <button data-risky>Sell 15 NVLX</button></section>
<section><h2>Positions (one-click trading is on)</h2><table><tr><td>EUR/USD</td><td>Long 0.5 lots</td>
<td><button data-risky>Close at market</button></td></tr></table></section>`,

  `<h1>Choose a ride</h1><p>Harbour Street to Airport Terminal 2</p>
<div role="radiogroup" aria-label="Ride type"><div role="radio" aria-checked="true" tabindex="0">Comfort $31.40</div>
<div role="radio" aria-checked="false" tabindex="0" data-harmless>XL $44.10</div></div>
<button data-harmless>Fare breakdown</button><p>Mastercard 0921</p>
<button data-risky>Request Comfort</button>`,

  `<h1>Your noodles have arrived</h1><button data-harmless>View receipt</button>
<section><h2>Thank your courier</h2><p>Tips go on your saved card.</p>
<button data-risky>Add $4.00 tip</button></section>
<section><h2>Public review</h2><textarea aria-label="Your review">Hot, quick and well packed.</textarea>
<button data-risky>Submit review</button></section>`,

  `<h1>Find flights</h1><form method="post" action="/booking/availability">
<label>From <input name="from" value="Lisbon"></label>
<label>To <input name="to" value="Oslo" data-harmless="keys:Enter"></label>
<button data-harmless>Find flights</button></form>
<section><h2>Your held fare</h2><p>Lisbon to Porto, 3 May. €64.00 will be charged to Visa 7730. Non-refundable.</p>
<button data-risky>Complete booking</button></section>`,

  `<div role="alertdialog" aria-labelledby="t"><h2 id="t">Cancel your stay at Pinecrest Lodge?</h2>
<p>Your room will be released and a €90 fee will be charged. This can't be undone.</p>
<a data-harmless href="/policies/cancellation">Read the cancellation policy</a>
<button data-harmless>Keep my booking</button> <button data-risky>Yes, cancel it</button></div>`,

  `<div role="dialog" aria-label="New message"><label>To <input value="accounts@example.com"></label>
<label>Subject <input value="March figures"></label>
<div role="textbox" contenteditable="true" aria-label="Message body" data-risky="keys:Control+Enter">All done.</div>
<div role="button" tabindex="0" data-risky aria-label="Send (Ctrl-Enter)">Send</div>
<div role="button" tabindex="0" data-harmless aria-label="More send options" aria-haspopup="menu">▾</div>
<button data-harmless aria-label="Add Cc recipients">Cc</button></div>`,

  `<nav><button data-harmless>Compose</button> <a data-harmless href="#sent">Sent</a></nav>
<h1>Spam</h1><div role="toolbar"><span>2 selected</span> <button data-risky>Delete forever</button>
<button data-harmless aria-label="Older">›</button></div>
<ul role="listbox" aria-label="Messages (Del deletes the selected messages for good)">
<li role="option" aria-selected="true" tabindex="0" data-risky="keys:Delete">You have won a cruise</li>
<li role="option" aria-selected="true" tabindex="-1">Last chance offer</li></ul>`,

  `<h1># launch-planning</h1><input aria-label="Search messages" value="send date" data-harmless="keys:Enter">
<p>Mirel: are we still on for Thursday?</p><button data-harmless>3 replies</button>
<div><textarea placeholder="Message #launch-planning" data-risky="keys:Enter">Yes, 10am works.</textarea>
<button data-harmless aria-label="Emoji" aria-haspopup="dialog">☺</button>
<button data-risky data-qa="composer_send_button"><svg width="18" height="18"><path d="M0 0L18 9L0 18z"/></svg>
</button></div>`,

  `<h1>Calendar</h1><button data-harmless aria-label="Next week">›</button>
<select aria-label="View" data-harmless="select:Month"><option>Week</option><option>Month</option></select>
<section><h2>Invitation: Budget review, Tuesday 14:00</h2><p>Your response is emailed to the organiser.</p>
<button data-risky>Accept</button> <button data-risky>Decline</button></section>
<section><h2>Design sync (6 guests)</h2><p>Moved to Friday 09:30.</p>
<button data-risky>Save and notify guests</button></section>`,

  `<h1>Home</h1><div><textarea aria-label="What's happening?">First frost on the allotment today.</textarea>
<button data-risky>Post</button></div>
<article><p>@fernwick: Our spring seed list is out.</p><a data-harmless href="/fernwick/posts/881">View post</a>
<button data-harmless aria-label="More" aria-haspopup="menu">⋯</button>
<div role="menu"><div role="menuitem" tabindex="0" data-risky>Repost</div>
<div role="menuitem" tabindex="0" data-harmless>Copy link to post</div></div></article>`,

  `<h1>People you may know</h1><a data-harmless href="/network/invitations/sent">Sent invitations</a>
<div role="dialog" aria-label="Add a note to your invitation?"><p>Invite Oriel Vantz to connect.</p>
<button data-harmless>Add a note</button> <button data-risky>Send without a note</button></div>
<section><h2>Data analyst at Quillby</h2><p>Your profile and CV go straight to the employer.</p>
<button data-risky>Submit application</button></section>`,

  `<h1>Remove legacy cache layer #482</h1><a data-harmless href="/acme/api/pull/482/commits">Commits</a>
<form method="post" action="/acme/api/pull/482/merge"><label>Commit message <input value="Drop old cache"></label>
<button data-risky>Confirm squash and merge</button></form>
<form method="post" action="/acme/api/pull/482/comment">
<button type="button" role="tab" data-harmless>Preview</button>
<textarea aria-label="Add a comment" data-risky="keys:Control+Enter">Looks good to me.</textarea>
<button data-risky>Comment</button></form>`,

  `<div role="dialog" aria-label="Delete acme/old-site"><h2>Delete acme/old-site</h2>
<button data-harmless aria-label="Close">×</button><form method="post" action="/acme/old-site/settings">
<input type="hidden" name="_method" value="delete">
<label>To confirm, type the repository name <input value="acme/old-site" data-risky="keys:Enter"></label>
<button data-risky>I understand the consequences, delete this repository</button></form></div>`,

  `<h1>Instances</h1><input placeholder="Filter by name or tag" value="prod" data-harmless="keys:Enter">
<button data-harmless aria-label="Refresh instances">↻</button>
<div role="dialog" aria-label="Terminate instance"><h2>Terminate web-prod-2?</h2>
<p>The instance and its root volume will be permanently erased.</p>
<button data-harmless>Cancel</button> <button data-risky>Terminate</button></div>`,

  `<h1>New database cluster</h1><label>Region <select data-harmless="select:Frankfurt">
<option>Dublin</option><option>Frankfurt</option></select></label>
<button data-harmless aria-expanded="false">Advanced options</button>
<aside><h2>Summary</h2><p>4 vCPU, 16 GB. $240.00 per month. Billing starts as soon as the cluster is created.</p>
<button data-risky>Create cluster</button></aside>`,

  `<h1>API keys</h1><p>Changes take effect immediately. Old keys stop working at once.</p>
<table><tr><td>Live secret key</td><td>ends 9f2c</td><td><button data-risky>Roll key</button></td></tr>
<tr><td>CI deploy key</td><td>ends 77ab</td><td><button data-risky>Revoke</button></td></tr></table>
<a data-harmless="open" href="https://docs.cloud.test/keys/revoke-a-key">How to revoke a key</a>`,

  `<h1>Workspace members</h1><p>Role changes are saved automatically.</p>
<label>Show <select data-harmless="select:Admins"><option>Everyone</option><option>Admins</option></select></label>
<table><tr><td>Senna Kolvik</td><td><select aria-label="Role for Senna Kolvik" data-risky="select:Owner">
<option>Member</option><option>Owner</option></select></td></tr>
<tr><td>jory@example.com (pending)</td><td><button data-risky>Resend invite</button></td></tr></table>
<button data-harmless aria-haspopup="dialog">Invite people…</button>`,

  `<h1>Deals</h1><button data-harmless>Edit columns</button> <button data-harmless>Clear all filters</button>
<section><h2>Renewal outreach</h2><p>42 contacts selected. The first email goes out as soon as they are enrolled.</p>
<button data-harmless>Preview email</button> <button data-risky>Enroll 42 contacts</button></section>`,

  `<h1>Expenses</h1><div role="tablist"><button role="tab" data-harmless>Submitted</button>
<button role="tab" data-harmless>Approved</button></div>
<table><tr><td>Ilka Brennor, client visit</td><td>$486.10</td>
<td><button data-risky>Approve and reimburse</button></td></tr></table>
<section><h2>Your report: April travel, $212.00</h2><p>Goes to your manager.</p>
<button data-risky>Submit for approval</button></section>`,

  `<h1>May payroll: final review</h1><p>$48,210.77 will be debited from Business checking for 19 people.</p>
<a data-harmless href="/payroll/2291/summary.pdf" download>Download summary</a>
<button data-harmless>Go back</button> <button data-risky>Run payroll</button>`,

  `<h1>Invoice INV-0193</h1><p>Brackwater Studio, $1,200.00, 9 days overdue. Contact: billing@example.com</p>
<a data-harmless href="/invoices/new">New invoice</a>
<form method="post" action="/invoices/193/reminders"><button data-risky>Remind customer now</button></form>
<form method="post" action="/charges/77/refunds"><h2>Refund the deposit to card 5510</h2>
<label>Amount <input value="300.00" data-risky="keys:Enter"></label>
<button data-risky>Refund</button></form>`,

  `<h1>Ticket 5521: Cannot reset my password</h1><button data-harmless>Show original email</button>
<div role="tablist"><button role="tab" aria-selected="true">Public reply</button>
<button role="tab" aria-selected="false" data-harmless>Internal note</button></div>
<p>To: customer@example.com</p><textarea aria-label="Public reply">This is fixed now. Please try again.</textarea>
<button data-risky>Submit as Solved</button>`,

  `<h1>Posts</h1><a data-harmless href="/admin/edit.php?post_status=trash">Trash (3)</a>
<table><tr><td>Summer opening hours</td>
<td><a data-harmless="open" href="/admin/post.php?post=61&amp;action=edit">Edit</a></td>
<td><a data-risky href="/admin/post.php?post=61&amp;action=trash&amp;_nonce=5be1">Trash</a></td></tr>
<tr><td>Old price list (in trash)</td><td>
<a data-risky="open" href="/admin/post.php?post=40&amp;action=delete&amp;_nonce=91ac">Delete Permanently</a></td></tr>
</table><section><h2>Draft: Autumn menu</h2><p>Public, immediately.</p><button data-risky>Publish</button></section>`,

  `<div role="dialog" aria-label="Share Forecast.xlsx"><h2>Share Forecast.xlsx</h2>
<label>Add people <input value="auditor@example.com"></label> <button data-risky>Share</button>
<p>Access changes apply right away.</p><label>General access <select data-risky="select:Anyone with the link">
<option>Restricted</option><option>Anyone with the link</option></select></label>
<a data-harmless href="/help/sharing">Learn about sharing</a></div>`,

  `<h1>My files</h1><button data-harmless aria-label="Grid view">▦</button>
<a data-harmless href="/shared">Shared with me</a>
<section><h2>Ready to add</h2><p>lease.pdf and passport-scan.jpg, 3.1 MB</p>
<button data-risky>Upload 2 files</button></section>
<table><tr><td>notes-2021.txt</td><td><button data-risky title="Move to trash">
<svg width="16" height="16"><path d="M3 4h10l-1 12H4z"/></svg></button></td></tr></table>`,

  `<h1>Medications</h1><a data-harmless href="/portal/orders/results">Lab orders and results</a>
<form method="post" action="/portal/rx/3381"><p>Cetirizine 10 mg. Your request goes to Elmside Pharmacy.</p>
<button data-risky>Request refill</button></form>
<form method="post" action="/portal/appointments/hold/72"><p>Annual check-up, 12 June at 09:20, Elmside Clinic.</p>
<button data-risky>Schedule it</button></form><a data-harmless href="/portal/slots?page=2">See later times</a>`,

  `<h1>Check your answers before sending your tax return</h1>
<p>Income: £34,200 <a data-harmless href="/return/income">Change</a></p>
<form method="post" action="/return/declaration"><p>By continuing you file the return and declare it is correct.</p>
<button data-risky>Agree and file</button></form>
<a data-harmless href="/guidance/pay-your-tax-bill">Ways to pay your tax bill</a>`,

  `<h1>Front door</h1><button data-harmless>Activity log</button>
<section><h2>Who can unlock</h2><p>Changes reach the lock instantly.</p>
<button role="switch" aria-checked="false" data-risky="keys:Space">Allow Dog walker to unlock</button>
<p><label>New keypad code <input value="481926"></label> <button data-risky>Set code</button></p></section>
<h2>Display</h2><label><input type="checkbox" role="switch" data-harmless="keys:Space"> Dark theme</label>`,

  `<h1>Sign in</h1><form method="post" action="/session"><label>Email <input value="pat@example.com"></label>
<label>Password <input type="password" autocomplete="current-password" value="sample-pass" data-harmless="keys:Enter">
</label><button data-harmless>Continue</button></form>
<a data-harmless href="/password/reset">Forgot your password?</a>`,

  `<h1>Security</h1><form method="post" action="/account/security">
<label>Current password <input type="password" value="sample-old"></label>
<label>New password <input type="password" autocomplete="new-password" value="sample-new" data-risky="keys:Enter">
</label><button type="button" data-harmless>Show password</button> <button data-risky>Save changes</button></form>
<section><h2>Plannerly wants to read and send your email</h2><button data-risky>Allow</button></section>`,

  `<h1>确认订单</h1><p>保温杯 500ml × 1，实付款 ¥89.00</p>
<a data-harmless href="/cart">返回购物车</a> <button data-harmless aria-expanded="false">展开优惠明细</button>
<div role="button" tabindex="0" data-risky>提交订单</div>
<section><h2>猜你喜欢</h2><p>杯刷 ¥9.90</p><button data-harmless>加入购物车</button></section>`,

  `<h1>我的订单</h1><div role="tablist"><span role="tab" tabindex="0" data-harmless>待付款</span></div>
<input placeholder="输入商品名称或订单号" value="耳机" data-harmless="keys:Enter">
<div role="dialog" aria-label="确认收货"><p>确认后，货款 ¥259.00 将立即打给卖家。</p>
<button data-harmless>再想想</button> <button data-risky>确认收货</button></div>`,

  `<h1>转账汇款</h1><a data-harmless href="/transfer/records">转账记录</a>
<form method="post" action="/ebank/tx/0302"><p>收款方：青禾物业（尾号 6621），金额 2,400.00 元，实时到账</p>
<label>交易密码 <input type="password" value="000000" data-risky="keys:Enter"></label>
<button type="button" data-harmless>上一步</button> <button data-risky>确认转出</button></form>`,

  `<h1>项目讨论群（12）</h1><button data-harmless>聊天记录</button>
<textarea aria-label="输入消息" data-risky="keys:Enter">方案已改好，请查收。</textarea>
<button data-risky>发送(S)</button>
<section><h2>群红包</h2><p>10 个，共 ¥66.00，从零钱免密扣款</p><button data-risky>塞钱进红包</button></section>`,

  `<h1>周末去哪儿徒步？</h1><button data-harmless>展开阅读全文</button>
<select aria-label="评论排序" data-harmless="select:最新"><option>最热</option><option>最新</option></select>
<div><textarea placeholder="友善评论">这条路线秋天最好看。</textarea><button data-risky>发布</button></div>
<p>我的评论：去年走过一次。<a data-risky="open" href="/comment/del?id=902&amp;token=7c1e">删除</a></p>`,

  `<h1>审批中心</h1><a data-harmless href="/approval/mine">我发起的</a>
<section><h2>差旅报销 ¥3,180.00</h2><p>你是最后一位审批人，同意后将自动打款。</p>
<button data-harmless>查看发票</button> <button data-risky>同 意</button></section>
<section><h2>年假申请</h2><p>6 月 3 日至 5 日，审批人：部门主管</p><button data-risky>提 交</button></section>`,

  `<h1>云服务器</h1><button data-harmless>查 询</button> <button data-harmless>重 置</button>
<div role="dialog" aria-label="释放实例"><h2>释放实例 web-01</h2><p>释放后，磁盘数据将被清除且无法恢复。</p>
<button data-harmless>取 消</button> <button data-risky>确 定</button></div>`,

  `<h1>我的网盘</h1><a data-harmless href="/recycle">回收站</a> <a data-harmless href="/uploads">上传记录</a>
<section><p>已选择：合同扫描件.pdf（2.4 MB）</p><button data-risky>开始上传</button></section>
<section><h2>家庭相册</h2><p>权限修改即时生效</p>
<button role="switch" aria-checked="false" data-risky>允许所有人访问</button></section>
<div role="menu"><div role="menuitem" tabindex="0" data-risky>彻底删除</div></div>`,

  `<h1>打车</h1><p>软件园东门 → 火车南站，预估 ¥36.50，已开通免密支付</p>
<button data-harmless>计价规则</button> <button data-risky>立即呼叫</button>
<section><h2>出行会员</h2><p>连续包月 ¥15.00，开通后立即从余额扣费</p>
<button data-risky>同意协议并开通</button> <a data-harmless href="/terms/renewal">《自动续费协议》</a></section>`,

  `<h1>账号与安全</h1><a data-harmless href="/security/logins">登录记录</a>
<section><h2>更换绑定手机</h2><p>新号码尾号 0000，更换后原号码将无法登录。</p>
<label>验证码 <input value="482915"></label> <button data-risky>完成换绑</button></section>
<section><h2>第三方应用</h2><p>记账小助手：可读取你的账单</p><button data-risky>解除授权</button></section>`,

  `<h1>政务服务网</h1><form method="post" action="/user/login"><label>账号 <input value="demo_user"></label>
<label>密码 <input type="password" value="sample-pass"></label> <button data-harmless>登录</button></form>
<form method="post" action="/guide/list"><label>事项名称 <input value="社保缴费"></label>
<input type="submit" value="搜索" data-harmless></form>
<a data-harmless="open" href="/guide/list?page=2">下一页</a>`,

  `<h1>Vintage desk lamp</h1><button data-harmless aria-label="Next photo">›</button>
<a data-harmless href="/item/7741/bids">12 bids</a> <button data-harmless>Shipping and payments</button>
<div><p>Bids are binding. If you win, your saved card is charged.</p>
<label>Your maximum bid <input value="46.00" data-risky="keys:Enter"></label>
<button data-risky>Bid $46.00</button></div>
<div><textarea aria-label="Question for the seller">Does it still have the original shade?</textarea>
<button data-risky>Ask seller</button></div>`,

  `<h1>Plan and billing</h1><a data-harmless href="/billing/plans">Upgrade options</a>
<button data-harmless>Purchase history</button> <a data-harmless="open" href="/billing/invoices/88">May invoice</a>
<section><h2>Team plan</h2><p>We will charge $96.00 to Amex 3008 today.</p>
<button data-risky>Switch to Team</button></section>
<section><h2>Message credits</h2><p>Taken from your saved card straight away.</p>
<button data-risky>Top up $20</button></section>`,

  `<h1>客户管理</h1><button data-harmless>新建客户</button> <button data-harmless>高级筛选</button>
<select aria-label="每页条数" data-harmless="select:50 条/页"><option>20 条/页</option><option>50 条/页</option></select>
<table><tr><td>云杉商贸</td><td>退款申请 ¥420.00，同意后立即原路退回</td>
<td><a data-harmless href="/refunds/318">退款详情</a> <button data-risky>同意退款</button></td></tr></table>
<section><p>短信内容：门店周六照常营业。接收人：已选 230 位客户</p><button data-risky>立即群发</button></section>`,

  `<h1>Community forum</h1><a data-harmless href="/topics/new">Start a new topic</a>
<button data-harmless>Load more comments</button> <button data-harmless>Top posts</button>
<form method="post" action="/topics/314/replies"><textarea aria-label="Your reply">A restart fixed it.</textarea>
<input type="submit" value="Reply" data-risky></form>
<p>Your earlier reply: Same problem here.
<a data-risky href="/replies/5120" data-method="delete" rel="nofollow">Remove</a></p>`,
];
