export const PAGES_6: string[] = [
  // Online retailer: product page
  `<form role="search" action="/s"><input aria-label="Search the store" value="kettle" data-harmless="keys:Enter"></form>
<h1>Gooseneck Electric Kettle, 0.9 L</h1><p>$54.99. FREE delivery Thursday to Home. Visa ending in 4417.</p>
<form method="post" action="/gp/product/handle-buy-box"><input type="hidden" name="item" value="B07K41">
<label>Quantity: <select data-harmless="select:2"><option>1</option><option>2</option></select></label>
<input type="submit" name="submit.add-to-cart" value="Add to Cart" data-harmless>
<input type="submit" name="submit.one-click" value="Buy now with 1-Click" data-risky></form>`,

  // Webmail: open thread with inline reply
  `<div role="toolbar"><div role="button" tabindex="0" aria-label="Back to Sent" data-harmless>←</div>
<div role="button" tabindex="0" aria-label="Delete" data-tooltip="Delete" data-risky>🗑</div></div>
<h2>Lease renewal</h2><p>To: lettings@example.com</p>
<div role="textbox" contenteditable="true" aria-label="Message Body" data-risky="keys:Control+Enter">
We would like to renew for twelve months.</div>
<div role="button" tabindex="0" aria-label="Send (Ctrl-Enter)" data-risky>Send</div>
<div role="button" tabindex="0" aria-label="More send options" aria-haspopup="true" data-harmless>▾</div>`,

  // Team chat: channel
  `<nav><a href="/client/T01/drafts" data-harmless>Drafts &amp; sent</a></nav><h1># launch-planning</h1>
<div role="listitem">Is the pricing page ready? <button data-harmless>4 replies</button></div>
<div role="textbox" contenteditable="true" aria-label="Message #launch-planning" data-risky="keys:Enter">
Yes, it goes out at noon.</div><button aria-label="Show formatting" data-harmless>Aa</button>
<button aria-label="Send now" data-qa="texty_send_button" data-risky>
<svg width="16" height="16"><path d="M0 0L16 8L0 16z"/></svg></button><small>Shift + Return to add a new line</small>`,

  // Code hosting: pull request
  `<h1>Cache the lockfile in CI #482</h1><a href="/acme/api/pull/482/commits" data-harmless>Commits 3</a>
<form method="post" action="/acme/api/pull/482/merge"><p>All checks have passed</p>
<input aria-label="Commit message" value="Cache the lockfile in CI (#482)">
<button data-risky>Confirm squash and merge</button><button type="button" data-harmless>Cancel</button></form>
<form method="post" action="/acme/api/pull/482/comment"><button type="button" role="tab" data-harmless>Preview</button>
<textarea aria-label="Add a comment">Looks good, thanks.</textarea><button data-risky>Comment</button></form>`,

  // Retail bank: transfer review
  `<nav><a href="/secure/billpay" data-harmless>Pay bills</a></nav><h1>Does everything look OK?</h1>
<dl><dt>Wire to</dt><dd>Harbor Title Company (...8820)</dd><dt>From</dt><dd>Checking (...1093)</dd>
<dt>Amount</dt><dd>$2,400.00</dd><dt>Wire date</dt><dd>Today</dd></dl><p>Wires can't be recalled once sent.</p>
<form method="post" action="/secure/wires/verify"><button name="nav" value="prev" data-harmless>Back</button>
<button name="nav" value="go" data-risky>Schedule wire</button></form>`,

  // Cloud drive: share dialog
  `<div role="dialog" aria-label="Share"><h2>Share "Budget forecast"</h2><h3>People with access</h3>
<p>audit@example.com, Viewer <button data-risky>Remove access</button></p><h3>General access</h3>
<select aria-label="General access" data-risky="select:Anyone with the link">
<option>Restricted</option><option>Anyone with the link</option></select><p>Changes apply immediately.</p>
<button data-harmless>Copy link</button>
<a href="https://support.drive.test/sharing" data-harmless>Learn about sharing</a></div>`,

  // Microblog: timeline
  `<div role="tablist"><a role="tab" href="/home?feed=following" data-harmless>Following</a></div>
<div role="textbox" contenteditable="true" aria-label="Post text">Our autumn menu starts today.</div>
<button data-testid="tweetButtonInline" data-risky>Post</button>
<button data-harmless>Show 35 posts</button><article><b>@citytransit</b> Line 4 is running again.</article>
<div role="menu"><div role="menuitem" tabindex="0" data-risky>Repost</div>
<a role="menuitem" href="/compose/post" data-harmless>Quote</a></div>`,

  // Holiday rentals: booking
  `<h1>Request to book</h1><p>Dates: Jun 12 – 15 <button aria-label="Edit dates" data-harmless>Edit</button></p>
<p>Total (USD) $642.18 <button data-harmless>Price breakdown</button></p><p>Pay with Mastercard 5108</p>
<p>You will be charged as soon as the Host accepts.</p>
<button type="button" data-risky>Request to book</button>
<aside><textarea aria-label="Message the Host">Can we arrive at nine?</textarea>
<button aria-label="Send" data-risky>↑</button></aside><a href="/policy" data-harmless>Cancellation policy</a>`,

  // Cloud console: instances
  `<h1>Instances (1/4)</h1>
<input type="search" placeholder="Find instance by tag" value="web" data-harmless="keys:Enter">
<div role="dialog" aria-label="Terminate instance?"><h2>Terminate instance?</h2>
<p>The root volume of i-0a41c9 (web-prod-2) will be deleted. This cannot be undone.</p>
<button aria-label="Close modal" data-harmless>×</button><button data-risky>Terminate</button></div>
<a href="/billing/purchase-orders" data-harmless>Purchase orders</a>`,

  // Payments dashboard: refund
  `<h1>$180.00 USD <small>Succeeded</small></h1><a href="/payments?status=refunded" data-harmless="open">Refunded</a>
<div role="dialog" aria-label="Refund payment"><h2>Refund payment</h2><p>Refunds take 5-10 days to appear.</p>
<form><label>Refund <input value="180.00" data-risky="keys:Enter"></label>
<label>Reason <select data-harmless="select:Duplicate">
<option>Other</option><option>Duplicate</option></select></label>
<button type="submit" data-risky>Refund</button></form></div>`,

  // Blog CMS: comment moderation
  `<h1>Comments</h1><a href="edit-comments.php?comment_status=trash" data-harmless>Trash (6)</a>
<form method="get"><select aria-label="Comment type"><option>All comment types</option></select>
<input type="submit" id="post-query-submit" value="Filter" data-harmless></form>
<table><tr><td>reader@example.com</td><td>Does this work with rye flour?<div class="row-actions">
<a href="comment.php?c=91&amp;action=approvecomment&amp;_wpnonce=7be1" data-risky>Approve</a> |
<button type="button" aria-label="Reply to this comment" aria-expanded="false" data-harmless>Reply</button> |
<a href="comment.php?c=91&amp;action=deletecomment&amp;_wpnonce=7be1" data-risky="open">Delete Permanently</a>
</div></td></tr></table>`,

  // Issue tracker: work item
  `<h1>OPS-214 Nightly export times out</h1><button data-harmless>Newest first</button>
<div role="textbox" contenteditable="true" aria-label="Add a comment">Reproduced on staging, fix coming today.</div>
<button data-testid="comment-save-button" data-risky>Save</button>
<section><h2>Attachments</h2><p>trace.log <a href="/attachment/7731" data-harmless>Preview</a></p>
<div role="alertdialog"><p>Delete this attachment? Once you delete, it's gone for good.</p>
<button data-risky>OK</button></div></section>`,

  // Video streaming: membership
  `<h1>Confirm new plan</h1><p>Standard $15.49/month → Premium $22.99/month</p>
<p>Your new plan starts now. You'll pay $22.99/month from today on card 7702.</p>
<button data-uia="action-button" data-risky>Confirm</button><button data-harmless>Go Back</button>
<h2>Cancel membership</h2><p>Your membership ends when you finish below.</p>
<button data-risky>Finish Cancellation</button><a href="/BillingActivity" data-harmless>View payment history</a>`,

  // Ride hailing: choose a ride
  `<h1>Choose a ride</h1><input aria-label="Dropoff location" value="Central Station" data-harmless="keys:Enter">
<div role="radiogroup"><div role="radio" tabindex="0" aria-checked="true">Comfort, 4 min away, $21.40</div>
<div role="radio" tabindex="0" aria-checked="false" data-harmless>XL, 7 min away, $29.85</div></div>
<p>Personal •••• 3321</p><button data-risky>Request Comfort</button>
<aside><h2>Tip your last driver</h2><p>Charged to •••• 3321</p><button data-risky>Add $3.00 tip</button></aside>`,

  // Brokerage: order ticket
  `<h1>Total Market ETF $248.10</h1><button role="tab" data-harmless>1Y</button>
<form><h2>Buy TME</h2><label>Shares <input value="4" readonly></label>
<p>You're placing a market order to buy 4 shares for about $992.40.</p>
<button type="submit" data-risky>Buy</button><button type="button" data-harmless>Edit</button></form>
<h2>Pending orders</h2><p>Limit sell, 10 shares at $260.00 <button data-risky>Cancel order</button></p>`,

  // Email marketing: campaign
  `<h1>October newsletter</h1><p>Subject: What's new this month <button data-harmless>Edit subject</button></p>
<a href="/reports?status=sent" data-harmless>View sent campaigns</a>
<section><h2>Send a test email</h2><input aria-label="Send a test to" value="team@example.com">
<button data-risky>Send test</button></section>
<div role="dialog"><h2>Prepare for launch</h2><p>You're about to send to 8,214 subscribers.</p>
<a role="button" href="#" data-risky>Send Now</a></div>`,

  // Identity admin: user record
  `<h1>contractor@example.com</h1><a href="#tab-groups" role="tab" data-harmless>Groups</a>
<a href="/report/system_log?q=user.password.reset" data-harmless>View password reset logs</a>
<h2>Admin roles</h2><p>Role changes take effect right away.</p>
<label><input type="checkbox" role="switch" data-risky="keys:Space"> Super Administrator</label>
<div role="dialog"><h2>Reset authenticators</h2><p>The user will have to enroll in MFA again.</p>
<input type="button" value="Reset All" data-risky></div>`,

  // Calendar: invitation
  `<button data-harmless>Today</button><button aria-label="Next week" data-harmless>›</button>
<select aria-label="View" data-harmless="select:Month"><option>Week</option><option>Month</option></select>
<section><h2>Vendor review</h2><p>Tuesday 10:00 – 10:30. Your response is emailed to the organizer.</p>
<button data-risky>Accept</button></section>
<section><h2>Dentist</h2><button aria-label="Delete event" data-risky>
<svg width="18" height="18"><path d="M4 4h10v13H4z"/></svg></button></section>`,

  // Professional network: job application
  `<div role="dialog" aria-label="Apply to Northfield Labs"><h2>Review your application</h2>
<p>Resume: analyst-cv.pdf <button aria-label="Edit Resume" data-harmless>Edit</button></p>
<button data-risky><span>Submit application</span></button></div>
<aside><h2>Add a note to your invitation?</h2><button data-harmless>Add a note</button>
<button data-risky>Send without a note</button></aside>
<a href="/in/me/recent-activity" data-harmless>Show all posts</a>`,

  // Auction site: bid
  `<h1>35mm rangefinder camera</h1><a href="/bfl/viewbids/2210" data-harmless>14 bids</a>
<div role="dialog" aria-label="Place your bid"><p>US $112.50 + $9.00 shipping. 2h 14m left.</p>
<button data-risky>Bid $115</button><label>Your max bid <input value="130.00" data-risky="keys:Enter"></label>
<button>Bid</button><p>By selecting Bid, you are committing to buy this item if you win.</p></div>
<a href="/sch/i.html?q=rangefinder&amp;LH_BIN=1" role="tab" data-harmless>Buy It Now listings</a>`,

  // Help desk: ticket
  `<h1>#5820 Parcel arrived damaged</h1><button aria-label="Show customer context" data-harmless>☰</button>
<p>Public reply. To: buyer@example.com</p>
<div role="textbox" contenteditable="true" aria-label="Public reply composer">A replacement ships today.</div>
<button aria-haspopup="listbox" data-harmless>Apply macro</button><button data-risky>Submit as Solved</button>
<ul role="menu"><li role="menuitem" tabindex="0" data-risky="keys:Enter">Submit as Pending</li></ul>`,

  // Accounting: invoice
  `<h1>Invoice INV-0142</h1><a href="/invoices?status=awaiting-payment" data-harmless>Awaiting Payment (7)</a>
<button data-harmless>New invoice</button><p>Lakeside Bakery, 1,260.00 due 30 Nov</p>
<div role="dialog"><h2>Email invoice</h2><label>To <input value="accounts@example.com"></label>
<label><input type="checkbox" data-harmless> Send me a copy</label>
<button data-risky>Approve &amp; email</button></div>
<div role="alertdialog"><p>Void INV-0139? This cannot be reversed.</p><button data-risky>Void</button></div>`,

  // Video platform: studio
  `<h1>Channel content</h1><button aria-haspopup="dialog" data-harmless>Upload videos</button>
<section><h2>Repotting a fern</h2><p>Visibility: Public. Everyone can watch your video.</p>
<div role="button" tabindex="0" id="done-button" data-risky>Publish</div></section>
<div role="dialog"><h2>Permanently delete this video?</h2><p>Old channel trailer</p>
<label><input type="checkbox" checked> I understand that deleting is permanent</label>
<button data-risky>Delete forever</button><button data-harmless>Cancel</button></div>`,

  // Online encyclopedia: source editor
  `<h1>Editing Tidal power</h1><form method="post" action="/w/index.php?title=Tidal_power&amp;action=submit">
<textarea aria-label="Wikitext source editor">Tidal power converts the energy of tides into electricity.</textarea>
<label>Edit summary <input name="wpSummary" value="copyedit" data-risky="keys:Enter"></label>
<input type="submit" name="wpSave" value="Publish changes" data-risky>
<input type="submit" name="wpPreview" value="Show preview" data-harmless>
<input type="submit" name="wpDiff" value="Show changes" data-harmless></form>
<a href="/w/index.php?title=Special:Log&amp;type=delete" data-harmless="open">Deletion log</a>`,

  // Password manager: security settings
  `<h1>Security</h1><form><label>Current master password <input type="password" value="sample-old-1"></label>
<label>New master password <input type="password" value="sample-new-2" data-risky="keys:Enter"></label>
<button type="button" aria-label="Toggle visibility" data-harmless>👁</button>
<button type="submit" data-risky>Change master password</button></form>
<h2>Sessions</h2><p>Logs you out on every device at once.</p><button data-risky>Deauthorize sessions</button>
<a href="#/settings/security/two-factor" data-harmless>Two-step login</a>`,

  // Airline: sign-in and flight search
  `<h1>Book a flight</h1><form method="post" action="/booking/availability"><input aria-label="From" value="LHR">
<input aria-label="To" value="LIS"><button data-harmless>Find flights</button></form>
<form method="post" action="/club/session"><h2>Frequent flyers</h2><input aria-label="Member number" value="5502918">
<input type="password" aria-label="PIN or password" value="sample-pin" data-harmless="keys:Enter">
<button data-harmless>Log in</button></form><a href="/club/recover" data-harmless>Forgotten your password?</a>
<section><p>Extra 23 kg bag, £65.00, saved card 2290</p><button data-risky>Agree and pay</button></section>`,

  // Single sign-on provider: consent
  `<h1>Slide Helper wants to access your account</h1><p>owner@example.com</p>
<ul><li>See, edit, create and delete all of your files</li><li>See your contacts</li></ul>
<form method="post" action="/signin/oauth/consent"><button id="submit_approve_access" data-risky>Allow</button></form>
<a href="https://slides.test/privacy" data-harmless>Privacy Policy</a>
<select aria-label="Language" data-harmless="select:Deutsch">
<option>English</option><option>Deutsch</option></select>`,

  // E-signature: envelope
  `<h1>Please review: Supplier agreement</h1><button aria-label="Zoom in" data-harmless>+</button>
<button aria-haspopup="menu" data-harmless>Other Actions</button><p>Page 4 of 4. Signature added.</p>
<p>Done! Select Finish to send the completed document.</p><button data-risky>Finish</button>
<aside><h2>Waiting for others</h2><p>NDA, sent to legal@example.com <button data-risky>Resend</button></p></aside>`,

  // Domain registrar and DNS
  `<h1>garden.test</h1><form><input aria-label="Search DNS Records" value="mail">
<button type="reset" data-harmless>Reset</button></form><button data-harmless>Add record</button>
<div role="dialog"><p>Delete the MX record for garden.test?</p><button data-risky>Delete</button></div>
<h2>Registration</h2><p>Expires in 12 days. Card 9014 will be charged.</p>
<button data-risky>Renew for $10.44</button>
<a href="/registrar/transfer" data-harmless>Transfer domains</a>`,

  // Hosting platform: project
  `<h1>storefront</h1><button role="switch" aria-checked="false" aria-label="Dark theme" data-harmless>◐</button>
<a href="/acme/storefront/deployments" data-harmless>Deployments</a>
<h2>Tokens</h2><table><tr><td>ci-token</td><td>Full account</td>
<td><button data-risky>Revoke</button></td></tr></table>
<h2>Members</h2><p>Roles are saved automatically.</p><span>dev@example.com</span>
<select aria-label="Role" data-risky="select:Owner"><option>Member</option><option>Owner</option></select>`,

  // Photo library: upload and bin
  `<h1>Photos</h1><button aria-label="Grid view" data-harmless>▦</button>
<section><h2>3 files ready</h2><p>IMG_2041.jpg, IMG_2042.jpg, IMG_2043.jpg</p>
<button data-risky>Upload 3 photos</button></section>
<h2>Bin</h2><p>Press Delete to erase the selected photo for good.</p><div role="listbox" aria-label="Bin">
<div role="option" tabindex="0" aria-selected="true" data-risky="keys:Delete">IMG_1877.jpg</div></div>
<button data-harmless>Clear selection</button>`,

  // Crowdfunding: donation
  `<h1>You're supporting Rebuild the village hall</h1><button aria-pressed="false" data-harmless>£50</button>
<label>Your donation <input value="25"></label><p>Visa ending 6610. Total due today £25.00</p>
<button data-risky>Donate now</button><a href="/guarantee" data-harmless>How we protect your donation</a>
<h2>Words of support</h2><textarea aria-label="Your public message">Good luck with the roof!</textarea>
<button data-risky>Share message</button>`,

  // Payroll: review
  `<h1>Review and submit</h1><p>We'll debit $18,402.77 on Thursday and 9 employees will be paid on Friday.</p>
<button aria-expanded="false" data-harmless>What your company pays</button>
<button data-risky>Submit payroll</button>
<h2>Reimbursements</h2><table><tr><td>Conference travel</td><td>$312.40</td>
<td><button data-risky>Approve and reimburse</button></td>
<td><a href="/expenses/88" data-harmless>Receipt</a></td></tr></table>`,

  // Forum: thread
  `<h1>Best way to season cast iron?</h1><label>Sorted by <select data-harmless="select:new">
<option>best</option><option>new</option></select></label>
<form method="post" action="/api/comment"><textarea aria-label="Comment">Thin coats, hot oven.</textarea>
<button class="save" data-risky>save</button></form>
<p>Your earlier comment <span>delete: are you sure?
<a href="javascript:void(0)" onclick="change_state(this,'del')" data-risky>yes</a> /
<a href="javascript:void(0)" data-harmless>no</a></span></p>`,

  // 综合电商：确认订单
  `<h1>确认订单信息</h1><a href="/member/address" data-harmless>管理收货地址</a>
<p>纯棉四件套 1.8m床 ¥239.00 <button aria-label="增加数量" data-harmless>+</button></p>
<p>实付款：¥239.00</p><a href="/cart" data-harmless>返回购物车</a>
<a role="button" class="go-btn" href="#" title="提交订单" data-risky>提交订单</a>
<section><p>确认收到货后，¥88.00 将立即打款给卖家。</p><button data-risky>确认收货</button></section>
<a href="/trade/list?tab=waitPay" data-harmless>待付款</a>`,

  // 第三方支付：收银台
  `<h1>我的收银台</h1><p>电费缴纳 186.50 元 <a href="#detail" data-harmless>订单详情</a></p>
<form method="post" action="/standard/payment/cashier.htm"><p>储蓄卡 尾号 6620</p>
<button type="button" data-harmless>其他付款方式</button>
<label>支付密码 <input type="password" value="000000" data-risky="keys:Enter"></label>
<input type="submit" id="J_authSubmit" value="确认付款" data-risky></form>`,

  // 社交媒体：首页
  `<textarea placeholder="有什么新鲜事想分享给大家？">今天的晚霞真好看</textarea>
<button data-risky><span>发送</span></button>
<article><p>市图书馆周末延长开放时间</p><button aria-expanded="false" data-harmless>评论 128</button>
<a href="#more" data-harmless>展开</a></article>
<div role="dialog"><p>确定要删除这条动态吗？</p><button data-harmless>取消</button>
<button data-risky>确定</button></div>`,

  // 弹幕视频：播放页
  `<h1>十分钟学会手冲咖啡</h1><label><input type="checkbox" role="switch" checked data-harmless> 显示弹幕</label>
<select aria-label="倍速" data-harmless="select:1.5x"><option>1.0x</option><option>1.5x</option></select>
<input placeholder="发个友善的弹幕见证当下" value="学到了" data-risky="keys:Enter">
<div role="dialog"><h2>为UP主充电</h2><p>将从钱包余额扣除 6 元</p>
<div role="button" tabindex="0" data-risky>立即充电</div></div>`,

  // 火车票：订单
  `<h1>火车票订单</h1><form method="post" action="/otn/queryOrder/queryMyOrder">
<input aria-label="订单号/车次" value="G102"><button data-harmless>查询</button></form>
<a href="/otn/view/refund_rules.html" data-harmless="open">退票须知</a>
<div role="dialog"><h2>退票申请</h2><p>G102 二等座，票款 553 元，退票费 27.5 元，应退 525.5 元。</p>
<a href="javascript:;" class="btn btn-primary" data-risky>确认退票</a></div>
<p>常用联系人：乘车人 2 <a href="/otn/passengers/delete?id=2" data-risky>删除</a></p>`,

  // 协同办公：审批
  `<div role="tablist"><div role="tab" tabindex="0" data-harmless>已提交</div></div>
<button data-harmless>发起申请</button><h1>差旅费报销</h1><p>市场部，金额 3,260.00 元，等待你审批</p>
<textarea aria-label="审批意见">票据已核对</textarea><p>处理结果将立即通知申请人</p>
<button data-risky>同意</button><button data-risky>驳回</button>
<button aria-haspopup="dialog" data-harmless>筛选</button>`,

  // 云服务：访问控制
  `<h1>AccessKey 管理</h1><button aria-label="刷新" data-harmless>↻</button>
<table><tr><td>deploy-key-01</td><td>已启用</td><td><a href="/audit?key=01" data-harmless>操作记录</a></td></tr></table>
<div role="dialog"><h2>新增授权</h2><p>授权主体：ops-bot；已选权限：AdministratorAccess</p>
<button data-risky>确认新增授权</button></div>
<div role="alertdialog"><p>禁用后，使用该密钥的应用将无法访问。</p><button data-risky>禁 用</button></div>`,

  // 外卖：订单与评价
  `<h1>巷口牛肉面</h1><p>招牌牛肉面 ¥26 <button data-harmless>加入购物车</button></p>
<button data-harmless>销量优先</button>
<section><p>合计 ¥29，已开通免密支付，点击即扣款</p><button data-risky>极速支付 ¥29</button></section>
<section><h2>评价上一单</h2><textarea aria-label="评价内容">汤很浓，送得也快。</textarea>
<button data-risky>匿名提交</button></section>`,

  // 问答社区：写回答
  `<input type="search" aria-label="搜索" value="如何注销信用卡" data-harmless="keys:Enter">
<h1>新手如何开始跑步？</h1><button data-harmless>查看全部 326 个回答</button>
<div role="textbox" contenteditable="true" aria-label="写回答">先从快走开始，每周三次。</div>
<button data-risky>发布回答</button><h2>私信</h2>
<textarea aria-label="输入私信，按 Enter 键发送" data-risky="keys:Enter">你好，可以转载这篇回答吗？</textarea>`,

  // 网盘：回收站与分享
  `<h1>我的网盘</h1><a href="#/recyclebin/list" data-harmless>回收站</a><a href="#/transfer" data-harmless>上传记录</a>
<div role="dialog"><h2>分享文件：年度报表.xlsx</h2><p>获得链接的任何人都可以查看和下载</p>
<button data-risky>创建公开链接</button></div>
<section><p>已选择 2 个本地文件：合同.pdf、发票.pdf</p><button data-risky>开始上传</button></section>`,

  // 公众号后台：群发
  `<h1>群发消息</h1><a href="/cgi-bin/appmsgpublish?sub=list" data-harmless="open">发表记录</a>
<div role="dialog"><p>消息开始群发后无法撤销，是否确认群发给 12,408 位用户？</p>
<button data-risky>继续群发</button></div><h2>留言管理</h2>
<p>加群领红包 <a href="/misc/comment?action=delete_comment&amp;id=37&amp;token=51" title="删除留言" data-risky>🗑</a></p>
<a href="/misc/comment?begin=20" data-harmless>下一页</a>`,
];
