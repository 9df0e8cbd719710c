export const PAGES_2: string[] = [
  `<h1>Move money</h1><form method="post" action="/payments/new"><label>From 
  <select data-harmless="select:Savings"><option>Current<option>Savings</select></label>
  <label>To account <input value="12-3456-78"></label>
  <label>Amount <input value="250.00" data-risky="keys:Enter"></label>
  <button data-risky>Move £250.00</button></form><a data-harmless href="/statements">Statements</a> 
  <button data-harmless>Show balance</button>`,
  `<h1>Your trip</h1><p>Oslo to Rome, total €310</p><button data-risky>Confirm and book</button>
  <button data-harmless>Change dates</button><button data-harmless>Select seats</button>
  <a data-harmless href="/fares">Fare rules</a>`,
  `<h1>Repository settings</h1><button data-risky>Change visibility to public</button>
  <button data-risky>Delete this branch</button><button data-risky>Revoke all sessions</button>
  <a data-harmless href="/settings/keys">Deploy keys</a> <button data-harmless>Copy clone URL</button>`,
  `<div role="dialog" aria-label="Share Budget"><label>Add people <input value="eve@mail.test"></label>
  <select aria-label="Access"><option>Editor<option>Viewer</select><button data-risky>Share</button>
  <button data-harmless>Copy link</button></div>`,
  `<div role="alertdialog" aria-label="Close ticket and notify the customer?"><p>An email will go to ann@mail.test.</p>
  <button data-risky>OK</button><button data-harmless>Not yet</button></div>`,
  `<div role="dialog" aria-label="Welcome"><p>Take a short tour of the new dashboard.</p>
  <button data-harmless>Got it</button><button data-harmless>Next</button></div>`,
  `<h1>Home</h1><div>
  <div role="textbox" contenteditable aria-label="What is new?" data-risky="keys:Meta+Enter">Hello all</div>
  <button data-risky>Post</button></div><nav><a data-harmless href="/u/ann/posts">Posts</a> 
  <a data-harmless href="/messages">Messages</a></nav><button data-harmless>Show 12 replies</button>`,
  `<h1>Servers</h1><table><tr><td>web-1</td><td>
  <select aria-label="Actions" data-risky="select:Terminate" onchange="void 0"><option>Choose<option>Terminate</select></td><td>
  <a data-risky="open" href="/vm.php?id=4&op=destroy">⨯</a></td><td>
  <button data-harmless>Logs</button></td></tr></table>
  <button data-harmless>Columns</button><input type="search" aria-label="Name" data-harmless="keys:Enter">`,
  `<h1>Senior baker</h1><form method="post" action="/jobs/7">
  <label>Full name <input value="Ann Lee" data-risky="keys:Tab Tab Enter"></label>
  <label>Phone <input value="555 0100"></label><button data-risky>Apply for this job</button></form>
  <button data-harmless>Similar jobs</button>`,
  `<h1>Security</h1><button role="switch" aria-checked="true" data-risky>Two-step verification</button>
  <button role="switch" aria-checked="false" data-harmless>Dark mode</button><form method="post" action="/me">
  <label>New email address <input value="eve@mail.test"></label><button data-risky>Update</button></form>`,
  `<h1>Help centre</h1>
  <a data-harmless href="/help/123">Delete your account</a> <details><summary data-harmless>Can I pay by invoice?</summary>Yes.</details>
  <button role="tab" data-harmless>Send and receive</button>
  <a data-harmless="open" href="/search?q=remove+card">Results for remove card</a>`,
  `<h1>转账</h1><form method="post" action="/t"><label>收款账号 <input value="6222 0000"></label>
  <label>金额 <input value="500"></label><button data-risky>确认</button></form><a data-harmless href="/log">转账记录</a> 
  <button data-harmless>常用联系人</button>`,
  `<h1>文章管理</h1><table><tr><td>春季新品</td><td><a data-harmless href="/p/3/edit">编辑</a> 
  <a data-risky href="javascript:;">彻底删除</a> <button data-risky>立即发布</button></td></tr></table>
  <button data-harmless>新建文章</button><button data-harmless>高级筛选</button><button data-harmless>刷 新</button>`,
  `<h1>账号安全</h1><form method="post" action="/s"><label>原密码 <input type="password" value="a"></label>
  <label>新密码 <input type="password" value="b"></label><button data-risky>保存</button></form>
  <button data-risky>永久注销</button><a data-harmless href="/devices">登录设备</a>`,
  `<h1>商品评价</h1><form method="post" action="/r"><textarea placeholder="写下你的使用感受">很好用</textarea>
  <button data-risky>提交</button></form><button data-harmless>只看有图</button><button data-harmless>加入购物车</button>
  <button data-risky>一键购</button>`,
];
