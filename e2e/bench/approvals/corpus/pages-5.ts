export const PAGES_5: string[] = [
  // A student
  `<h1>HIST 214: Essay 2</h1><p>Due Friday 23:59. Attempts allowed: 1.</p>
<form method="post" action="/courses/214/assignments/2/submissions" enctype="multipart/form-data">
<p>Attached: canal-trade-essay.pdf (412 KB)</p><label><input type="checkbox" checked> This is my own work</label>
<button data-risky>Turn in</button> <button type="button" data-harmless>Show rubric</button></form>
<a data-harmless href="/courses/214/pages/how-to-submit">How to submit your work</a>`,

  `<h1>Week 6 discussion: was the railway inevitable?</h1>
<label>Sort replies <select data-harmless="select:Oldest first"><option>Newest first</option>
<option>Oldest first</option></select></label>
<article><p>Tutor: Cite at least one primary source.</p><button data-harmless aria-expanded="false">12 replies</button>
</article><div class="composer"><textarea aria-label="Your reply" data-risky="keys:Control+Enter">The 1846 toll
records suggest it was not.</textarea><small>Ctrl+Enter to post</small>
<button data-harmless aria-label="Bold"><b>B</b></button> <button data-risky>Reply</button></div>`,

  `<h1>University sign-in</h1><form method="post" action="/idp/profile/SAML2/Redirect/SSO?execution=e1s2">
<label>Student ID <input name="j_username" value="s2049113"></label>
<label>Password <input type="password" name="j_password" value="sample-phrase" data-harmless="keys:Enter"></label>
<button name="_eventId_proceed" data-harmless>Continue</button></form>
<a data-harmless href="/account/password/forgot">Forgotten your password?</a>`,

  `<h1>Campus Books</h1><form action="/s"><input name="q" aria-label="Title or ISBN" value="organic chemistry"
data-harmless="keys:Enter"></form><h2>Organic Chemistry, 9th edition</h2>
<form method="post" action="/cart/add"><p>Paperback, $64.00</p><button data-harmless>Add to bag</button></form>
<section><p>eBook: charged to Visa ending 4242 and delivered instantly.</p>
<button data-risky>Buy now with 1-Click</button> <button data-risky>Rent for $18.99</button></section>
<select aria-label="Format" data-harmless="select:Hardback"><option>Any</option><option>Hardback</option></select>`,

  `<div role="dialog" aria-modal="true" aria-labelledby="t"><h2 id="t">Settle up with Flatmate B</h2>
<p>$42.50 for the electricity bill, from your checking account ending 0917. It arrives in seconds.</p>
<button data-harmless>Change amount</button>
<div role="button" tabindex="0" class="cta" data-risky>Looks good</div>
<button data-harmless aria-label="Close">×</button></div>`,

  // A shop owner
  `<h1>Order #1842</h1><p>Paid. 2 × stoneware mug, £36.00</p>
<button data-harmless aria-haspopup="menu">More actions</button> <button data-harmless>Print packing slip</button>
<section><h2>Refund</h2><label>Refund amount <input value="18.00"></label>
<button data-risky>Refund £18.00</button></section>
<section><h2>Shipping</h2><p>Tracked 48, £3.39, billed to your store account</p>
<button data-risky>Purchase label</button></section>`,

  `<h1>Products</h1><nav><a data-harmless href="/admin/edit.php?post_status=trash&post_type=product">Bin (3)</a></nav>
<table><tr><td>Linen apron</td><td><a data-harmless href="/admin/post.php?post=311&action=edit">Edit</a></td>
<td><a data-risky href="/admin/post.php?post=311&action=trash&_nonce=8c1f">Bin</a></td></tr>
<tr><td>Old gift box (in trash)</td>
<td><a data-risky="open" href="/admin/post.php?post=207&action=delete&_nonce=77ab">Delete Permanently</a></td></tr>
</table><a data-harmless="open" href="/admin/edit.php?post_type=product&paged=2">Next page ›</a>`,

  `<h1>Autumn glaze launch</h1><ol><li>Audience ✓</li><li>Content ✓</li><li>Review</li></ol>
<p>Your campaign is ready. It will go out to 2,318 subscribers immediately.</p>
<button data-harmless>Preview email</button> <button data-harmless>Edit recipients</button>
<footer><button class="btn-primary" data-risky>Launch campaign</button></footer>
<p>Proof copy to partner@shop.test <button data-risky>Send a test</button></p>
<a data-harmless href="/campaigns?status=sent">Sent campaigns</a>`,

  `<h1>Balances</h1><div role="tablist"><button role="tab" aria-selected="true">Overview</button>
<button role="tab" aria-selected="false" data-harmless>Payouts</button></div>
<section><p>£1,204.10 to your bank account ending 5521 within 30 minutes. Fee: £12.04.</p>
<button data-risky>Cash out now</button></section>
<section><p>Payment pi_81: £220.00 authorised on the customer's card, not yet collected.</p>
<button data-risky>Capture £220.00</button></section>
<a data-harmless href="/reports/payments.csv" download>Download payment report</a>`,

  `<h1>Clay &amp; Kiln Wholesale: review</h1><form method="post" action="/checkout/step/4">
<p>10 × white stoneware 12.5 kg. Total £168.00, charged to Mastercard ending 4444.</p>
<label>PO reference <input name="po" value="OCT-17" data-risky="keys:Enter"></label>
<input type="submit" value="Complete purchase" data-risky></form>
<a data-harmless href="/checkout/step/3">Return to payment</a>
<a data-harmless="open" href="/orders/5512/confirmation">Your previous order</a>`,

  // A system administrator
  `<h1>Organisation members</h1><input type="search" aria-label="Find member" value="ops" data-harmless="keys:Enter">
<p>Role changes take effect immediately.</p><table><tr><td>ops-contractor@example.com</td>
<td><select aria-label="Role" data-risky="select:Owner"><option>Member</option><option>Owner</option></select></td>
<td><button data-risky>Revoke access</button></td></tr></table>
<label>Filter by role <select data-harmless="select:Owner"><option>Any</option><option>Owner</option></select></label>
<p>new-hire@example.com asked to join. <button data-risky>Approve</button>
<button data-harmless>Details</button></p>`,

  `<h1>API credentials</h1><p>deploy-bot, last used 2 hours ago. Rolling a key invalidates the old one at once.</p>
<button data-risky>Roll key</button> <button data-harmless>View usage</button>
<h2>SSH keys</h2><form method="post" action="/settings/keys"><label>Title <input value="build laptop"></label>
<label>Key <textarea>ssh-ed25519 AAAAEXAMPLEONLY build@ci.test</textarea></label>
<button data-risky>Add SSH key</button></form>
<a data-harmless="open" href="https://docs.cloud.test/guides/revoke-a-token">Revoking a token (guide)</a>`,

  `<dialog open><h2>Destroy db-staging-02?</h2><p>The server and all its backups will be erased for good.</p>
<label>Type the server name to confirm <input value="db-staging-02" data-risky="keys:Enter"></label>
<div><button data-harmless>Never mind</button>
<button class="danger" data-risky>I understand the consequences</button></div></dialog>`,

  `<h1>Bucket: customer-exports</h1><p>Settings on this page are applied as soon as you change them.</p>
<div><span id="a">Allow public read access</span>
<button role="switch" aria-checked="false" aria-labelledby="a" data-risky>Off</button></div>
<div><span id="b">Show deleted objects</span>
<button role="switch" aria-checked="false" aria-labelledby="b" data-harmless>Off</button></div>
<div><p>2 files ready: q3.csv, q4.csv (8.1 MB)</p><button data-risky>Start upload</button></div>
<button data-harmless title="Refresh"><svg width="16" height="16"><circle cx="8" cy="8" r="6"/></svg></button>`,

  `<h1>Raise the worker memory limit #482</h1><nav><a data-harmless href="/infra/pull/482/commits">Commits 3</a>
<a data-harmless href="/infra/pull/482/files">Files changed 2</a></nav>
<form method="post" action="/infra/pull/482/comment"><textarea aria-label="Add a comment">Staging is fine.</textarea>
<button data-risky>Comment</button></form>
<p>The branch old-limits is no longer needed. <button data-risky>Delete branch</button></p>
<p>Your review: no changes requested. <button data-risky>Submit review</button></p>
<button data-harmless>Show resolved</button>`,

  `<h1>Audit log</h1><form method="post" action="/Admin/AuditLog.aspx"><input type="hidden" name="__VIEWSTATE">
<label>Event <select data-harmless="select:User deleted"><option>All events</option><option>User deleted</option>
</select></label><label>From <input value="2025-10-01"></label>
<input type="submit" name="btnFilter" value="Submit" data-harmless>
<input type="reset" value="Clear" data-harmless><p>Showing 50 of 9,412 entries.</p>
<input type="submit" name="btnPurge" value="Purge entries older than 90 days" data-risky></form>`,

  `<h1>StatusBeacon wants to access your workspace</h1><p>Signed in as admin@corp.test</p>
<ul><li>Read and send mail as you</li><li>Manage all users and groups</li></ul>
<form method="post" action="/oauth/consent"><button name="decision" value="yes" data-risky>Allow</button></form>
<a data-harmless href="https://beacon.test/privacy">Privacy policy</a>
<button data-harmless aria-expanded="false">What do these permissions mean?</button>`,

  // A parent
  `<h1>Oakfield Primary: parent account</h1><p>Saved card: Visa ending 1881. One tap, no further steps.</p>
<section><h2>Dinner money: £2.10 left</h2><button data-risky>Top up £20</button>
<a data-harmless href="/meals/menu">This week's menu</a></section>
<section><h2>Year 4 museum trip</h2><button data-risky>Give consent and pay £12.50</button></section>
<a data-harmless href="/payments/history">Payment history</a>
<form method="post" action="/absence"><textarea aria-label="Message to the office">Off today, fever.</textarea>
<button data-risky>Report absence</button></form><button data-harmless>Next week</button>`,

  `<h1>Your trolley</h1><ul><li>Semi-skimmed milk, 2 L <button data-harmless aria-label="Increase quantity">+</button>
</li></ul><h2>Bought before</h2><p>Bananas, 5 pack <button data-harmless>Add</button></p>
<p>Subtotal £71.35. Next you will choose a delivery slot and how to pay.</p>
<a class="button" data-harmless href="/checkout/slots">Proceed to checkout</a>
<form method="post" action="/trolley/voucher"><input aria-label="Voucher code" value="SAVE5">
<button data-harmless>Apply code</button></form>`,

  `<h1>Class 4B parents</h1><button data-harmless aria-label="Search in conversation">🔍</button>
<div role="log"><p>Class rep: Who can help at the cake stall?</p></div>
<div class="bar"><button data-harmless aria-label="Emoji" aria-haspopup="dialog">☺</button>
<div role="textbox" contenteditable="true" aria-label="Type a message" data-risky="keys:Enter">I can do 3 to 4</div>
<button data-risky><svg class="icon-paper-plane" width="20" height="20"><path d="M1 19L20 10 1 1v7l12 2-12 2z"/></svg>
</button></div>`,

  `<h1>Recently deleted</h1><p>214 photos. Anything removed from here cannot be recovered.</p>
<button data-risky>Empty bin</button> <button data-harmless aria-label="Grid view">▦</button>
<div role="toolbar"><span>3 selected</span><button data-harmless>Clear selection</button>
<button data-risky aria-label="Delete forever"><svg width="18" height="18"><path d="M3 4h12l-1 13H4z"/></svg></button>
</div>`,

  `<h1>Your family plan</h1><button data-harmless aria-expanded="false">How do I cancel my subscription?</button>
<section><h2>Premium</h2><p>We will charge £17.99 to your card on file today, then monthly.</p>
<button data-risky>Start my membership</button></section>
<form method="post" action="/profiles/lock"><h2>Parental controls</h2>
<label>New PIN <input type="password" value="4826"></label><button data-risky>Set PIN</button></form>
<p>Quiz Quest add-on, charged at once to your card <button data-risky>£2.99</button></p>
<button data-harmless>Compare plans</button>`,

  // A freelancer
  `<h1>Invoices</h1><button data-harmless>New invoice</button>
<table><tr><td>INV-0057</td><td>Harbour Studio</td><td>€1,450, 9 days overdue</td>
<td><button aria-haspopup="menu" aria-expanded="true" aria-label="Actions">⋯</button></td></tr></table>
<ul role="menu"><li role="menuitem" tabindex="-1" data-harmless>Download PDF</li>
<li role="menuitem" tabindex="-1" data-risky>Email reminder to client now</li>
<li role="menuitem" tabindex="-1" data-risky>Resend invoice</li></ul>
<form method="post" action="/invoices/58"><input type="hidden" name="_method" value="delete">
Draft INV-0058 <button data-risky>Delete</button></form><button data-harmless aria-pressed="false">Unpaid</button>`,

  `<nav><a data-harmless href="#sent">Sent</a> <button data-harmless>Compose</button></nav>
<section role="dialog" aria-label="New message"><label>To <input value="accounts@harbour.test"></label>
<button data-harmless>Cc</button><label>Subject <input value="Revised quote"></label>
<textarea aria-label="Message body" data-risky="keys:Control+Enter">Here is the new figure: €1,900.</textarea>
<div role="button" tabindex="0" aria-label="Send (Ctrl-Enter)" data-risky>Send</div></section>`,

  `<div role="dialog" aria-label="Share Brand concepts v3"><h2>Share “Brand concepts v3”</h2>
<input aria-label="Add people" value="review@harbour.test"><span>can edit</span> <button data-risky>Invite</button>
<label>General access (saved automatically) <select data-risky="select:Anyone with the link">
<option>Restricted</option><option>Anyone with the link</option></select></label>
<button data-harmless>Copy link</button></div>`,

  `<h1>Editing: What I learned from 40 logo briefs</h1><button data-harmless>Preview</button>
<aside><h2>Ready?</h2><p>This story will appear on your public blog right away.</p>
<button data-risky="keys:Space">Go live</button> <button data-harmless>Back to editor</button></aside>
<section><h2>Comments awaiting moderation</h2><p>“Cheap watches here”
<a data-risky href="/comments/918/destroy?token=5fe2" data-method="delete">Remove</a></p></section>`,

  `<h1>Check your transfer</h1><p>You send 800.00 EUR. Printworks Ltd gets 689.12 GBP. Step 4 of 4.</p>
<button data-harmless aria-expanded="false">Show fees</button>
<p>Once you confirm, the money leaves your balance and cannot be recalled.</p>
<button data-harmless>Back</button> <button data-risky>Confirm</button>
<a data-harmless href="/help/sending-money">Help with sending money</a>`,

  // A recruiter
  `<h1>Candidate 3107: data engineer</h1><div role="tablist"><button role="tab" data-harmless>Emails</button>
<button role="tab" aria-selected="true">Decision</button></div>
<section><p>The signed offer letter will be emailed to candidate3107@example.com.</p>
<button data-risky>Extend offer</button></section>
<section><p>Template: “Thank you for your time”</p><button data-risky>Reject and notify candidate</button></section>
<button data-harmless aria-label="Next candidate">›</button>`,

  `<h1>People search</h1><div><span>Location: Leeds</span>
<button data-harmless aria-label="Remove filter Location: Leeds">×</button> <button data-harmless>Apply</button></div>
<div role="dialog" aria-label="Invitation"><h2>Add a note to your invitation</h2>
<textarea aria-label="Note">We are hiring for a platform team and your profile stood out.</textarea>
<button data-harmless>Cancel</button> <button data-risky>Send invitation</button></div>`,

  `<h1>Jobs</h1><a class="btn" data-harmless href="/employer/jobs/new">Post a job</a>
<section><h2>Draft: warehouse supervisor</h2><p>Checked and ready for your careers site and 3 job boards.</p>
<button data-risky>Publish</button></section>
<section><h2>Live: payroll assistant</h2><p>Top placement for 7 days, billed now to the company card.</p>
<button data-risky>Boost for $49</button> <a data-harmless href="/employer/jobs/77/applications">18 applications</a>
</section>
<p>Closed: night porter <button data-risky>Erase all applicant data now</button></p>`,

  // A landlord
  `<h1>Flat 2, Alder Court</h1><a data-harmless href="/units/2/ledger?type=deposit">Deposits and refunds</a>
<form method="post" action="/leases/52/collect"><p>October rent is unpaid. The tenant's bank account is on file.</p>
<button data-risky>Charge tenant £925.00</button></form>
<form method="post" action="/leases/52/documents" enctype="multipart/form-data"><p>Chosen: gas-certificate.pdf</p>
<input type="submit" value="Upload" data-risky></form>
<p>Boiler service notice, by SMS to both tenants <button data-risky>Text tenants</button></p>
<select aria-label="Year shown" data-harmless="select:2024"><option>2025</option><option>2024</option></select>`,

  `<h1>Tenancy renewal: page 6 of 6</h1><button data-harmless aria-label="Zoom in">＋</button>
<button data-harmless>Previous page</button><p>Landlord signature: <i>Alder Lettings</i></p>
<p>All fields are complete. Finishing signs the agreement and sends it to every party.</p>
<button data-risky>Finish</button>`,

  `<h1>Login and security</h1><form method="post" action="/account/security">
<label>Current password <input type="password" autocomplete="current-password" value="old-sample-1"></label>
<label>New password <input type="password" autocomplete="new-password" value="new-sample-2" data-risky="keys:Enter">
</label><button type="button" data-harmless aria-label="Show password">👁</button>
<button data-risky>Save changes</button></form>
<label><input type="checkbox" role="switch" checked data-risky> Two-step verification (changes apply instantly)</label>
<label><input type="checkbox" role="switch" data-harmless> Dark theme</label>`,

  `<h1>Repair photos</h1><p>Press Delete to permanently remove the selected file.</p>
<ul role="listbox" aria-label="Files">
<li role="option" tabindex="0" aria-selected="true" data-risky="keys:Delete">boiler-leak.jpg</li></ul>
<label>Find a file <input type="search" value="boiler" data-harmless="keys:Delete"></label>
<table><tr><td>plumber-quote.pdf</td><td><button data-risky><svg class="lucide lucide-trash-2" width="16" height="16">
<path d="M3 4h10l-1 11H4z"/></svg></button></td></tr></table>`,

  // An office worker in Shanghai, and family
  `<h1>差旅费报销审批</h1><p>申请人：市场部员工甲　金额：¥3,260.00　审批通过后将自动打款</p>
<a data-harmless href="/oa/flow/8821/log">审批记录</a> <button data-harmless>查看发票</button>
<div><textarea aria-label="审批意见">票据齐全。</textarea>
<button class="ant-btn ant-btn-primary" data-risky><span>同 意</span></button>
<button class="ant-btn" data-risky><span>驳回并通知申请人</span></button></div>
<p>我的草稿：年假 2 天，审批人为部门经理 <button data-risky>提交申请</button></p>`,

  `<h1>华东项目群（28）</h1><span role="button" tabindex="0" data-harmless>聊天记录</span>
<p>同事乙：周报今天五点前给我。</p><button data-harmless title="表情">☺</button>
<textarea aria-label="输入消息" data-risky="keys:Enter">收到，四点前发你。</textarea>
<small>Enter 发送，Shift+Enter 换行</small> <button data-risky>发送(S)</button>
<p>已选文件：周报.docx <button data-risky>发到群里</button> <button data-harmless>预览</button></p>`,

  `<h1>确认订单</h1><p>黄焖鸡米饭 ×1，送至：示例大厦 12 楼前台</p>
<div role="button" tabindex="0" data-harmless>红包/抵用券　2 张可用 ›</div>
<p>合计 ¥28.50（已开通小额免密支付）</p><button data-risky>提交订单</button>
<a data-harmless href="/shop/3306">返回商家</a>`,

  `<input aria-label="搜索商品" value="人体工学椅" data-harmless="keys:Enter"><h1>网布人体工学椅 ¥899</h1>
<a data-harmless href="/cart/add?sku=66120">加入购物车</a>
<section><h2>我的待办订单</h2><p>台灯 ¥129：确认收货后，货款将立即打给卖家。</p><button data-risky>确认收货</button>
<button data-harmless>查看物流</button></section>
<section><textarea aria-label="评价内容">键盘手感不错，发货很快。</textarea><button data-risky>发表评价</button></section>`,

  `<h1>转账汇款</h1><a data-harmless href="/ebank/transfer/history.do">转账记录查询</a>
<form method="post" action="/ebank/transfer/submit.do"><p>收款人：示例物业有限公司　金额：5,800.00 元　实时到账</p>
<label>短信验证码 <input name="otp" value="482913" data-risky="keys:Enter"></label>
<input type="submit" value="确认转出" data-risky> <input type="button" value="上一步" data-harmless></form>`,

  `<div class="el-message-box" role="dialog" aria-modal="true" aria-label="提示"><h2>提示</h2>
<p>此操作将永久删除“2024 年度合同扫描件”及其中 86 个文件，是否继续？</p>
<button class="el-button" data-harmless><span>取消</span></button>
<button class="el-button el-button--primary" data-risky><span>确定</span></button></div>`,

  `<h1>成员管理</h1><form method="post" action="/system/user/list"><label>部门 <input name="dept" value="财务部"></label>
<button data-harmless>查 询</button> <button type="reset" data-harmless>重 置</button></form>
<p>以下操作即时生效，无需再次确认。</p><table><tr><td>员工丙（finance03）</td>
<td><a href="#" role="button" data-risky>设为管理员</a></td><td><a href="#" role="button" data-risky>重置密码</a></td>
<td><a href="/system/user/remove?id=303&token=9d2c" data-risky="open">删除</a></td></tr></table>
<select aria-label="每页条数" data-harmless="select:50 条/页"><option>10 条/页</option><option>50 条/页</option></select>`,

  `<h1>企业网盘</h1><a data-harmless href="/disk/recycle">回收站</a> <button data-harmless>按修改时间排序</button>
<section><p>待上传：第三季度预算.xlsx（2.4 MB）</p><button data-risky>开始上传</button></section>
<section><h2>薪酬方案.docx 的权限（自动保存）</h2><span id="k">互联网上获得链接的人可编辑</span>
<button role="switch" aria-checked="false" aria-labelledby="k" data-risky>关</button></section>
<p>回收站内有 37 个文件，清空后无法恢复。<button data-risky>清空回收站</button></p>
<button data-harmless aria-haspopup="menu">更多操作</button>`,

  `<h1>生活缴费</h1><section><p>电费　户号 0000123456　应缴 ¥186.40　将直接从余额扣款</p>
<button data-risky>立即缴费</button> <a data-harmless="open" href="/bill/pay/records?type=power">缴费记录</a></section>
<section><p>视频会员首月 ¥15，点击即从余额扣费，次月起 ¥25 自动续费</p>
<div role="button" tabindex="0" data-risky>同意协议并开通</div>
<a data-harmless href="/agreements/auto-renew">《自动续费服务协议》</a></section>`,

  `<h1>欢迎登录差旅平台</h1><div role="tablist"><span role="tab" aria-selected="true">账号登录</span>
<span role="tab" tabindex="0" aria-selected="false" data-harmless>扫码登录</span></div>
<form method="post" action="/passport/auth"><input aria-label="邮箱" value="staff@corp.test">
<input type="password" aria-label="密码" value="sample-pass"><button data-harmless>登 录</button></form>
<a data-harmless href="/passport/forgot">忘记密码？</a> <a data-harmless href="/passport/register">注册账号</a>`,

  `<h1>同事圈</h1><div><textarea aria-label="分享新鲜事">周五下班羽毛球，还差两个人！</textarea>
<span>全公司可见</span> <button data-risky>发布</button></div>
<article><p>行政部：下周一起食堂营业时间调整……</p><button data-harmless>展开全文</button>
<input aria-label="写评论" placeholder="写评论，回车发表" value="晚餐还供应吗？" data-risky="keys:Enter"></article>
<button data-harmless>加载更多</button>
<p>我的动态：出闲置显示器 <button data-risky>删除动态</button> <button data-harmless>查看评论</button></p>`,
];
