// The words of tasks and pages that recording and replay go by.
import { type Phrases, wordList } from './word-list';

/** What interfaces call their own commands and places. Such a word in a task is not one of its values. */
export const INTERFACE_WORDS = wordList({
  en: `^(add|apply|approve|archive|back|book|buy|cancel|check ?out|clear|close|complete|confirm|continue)\\b.*$,
    ^(create|delete|done|download|edit|export|finish|go|log ?(in|out)|mark|more|new|next|ok|open|pay|place)\\b.*$,
    ^(post|previous|publish|register|remove|reply|save|search|select|send|show|sign ?(in|out|up)|start)\\b.*$,
    ^(submit|subscribe|update|upload|view)\\b.*$,
    ^(about|account|active|all|basket|cart|completed|contact( us)?|dashboard|details|form|help|home|inbox)$,
    ^(index|item|list|menu|orders?|page|products?|profile|reports?|settings|the|users?)$`,
  zh: `^(保存|提交|删除|编辑|添加|新建|搜索|发送|确认|取消|登录|查看|打开|下载|下一).{0,3}$,
    ^(首页|设置|订单|购物车|详情)$`,
});

/** A page's error message about what was entered or done. It only adds to what the markup shows. */
export const COMPLAINT = wordList({
  en: `errors?, invalid, not valid, failed, rejected, incorrect, wrong, (is|are) (required|missing),
    must (be|have|not|contain), cannot, can't, could not, couldn't, not (be )?(saved|sent|allowed|accepted),
    already (exists|taken|registered|in use), try again, please (enter|fill|select|choose|check|include|provide)`,
  zh: '错误, 失败, 无效, 不能为空, 已存在, 请(输入|填写|选择)',
});

export const OUTAGE = wordList({
  en: `(50[0-4]|52\\d|429)\\b.{0,30}\\b(error|unavailable|gateway|time-?out|requests)-,
    (error|http|status)\\W{0,3}(50[0-4]|52\\d|429), -internal server error-, -bad gateway-, -gateway time-?out-,
    -(service|temporarily|currently) unavailable-, -too many requests-, -(for|under|scheduled) maintenance-,
    -be (right )?back (soon|shortly)-, -net::ERR_-, ERR_[A-Z_]{6,}-`,
  zh: '系统维护, 维护中, 服务(暂时)?不可用, 服务器(内部)?错误',
});

/** A line of a page that says only that it is working, with at most one more word. */
export const LOADING = wordList({
  en: '^(loading|please wait|saving|sending|processing|working|searching)\\W*\\p{L}{0,12}\\W*$',
  zh: '^(加载中|正在|请稍)\\W*\\p{L}{0,12}\\W*$',
});

/** Days from today. A number in the phrase multiplies them. */
export const RELATIVE_DAYS: [days: number, phrases: Phrases][] = [
  [-7, { en: 'a week ago, \\d{1,3} weeks? ago', zh: '\\d{1,3} ?周前' }],
  [-2, { en: 'the day before yesterday', zh: '前天' }],
  [-1, { en: 'yesterday, \\d{1,3} days? ago', zh: '昨天, 昨日, \\d{1,3} ?天前' }],
  [0, { en: 'today', zh: '今天, 今日' }],
  [1, { en: 'tomorrow, \\d{1,3} days? from now, in \\d{1,3} days?', zh: '明天, \\d{1,3} ?天后' }],
  [2, { en: 'the day after tomorrow', zh: '后天' }],
  [7, { en: 'in a week, \\d{1,3} weeks? from now, in \\d{1,3} weeks?', zh: '\\d{1,3} ?周后' }],
];
