// The English and Chinese words that recording and replay go by.

/** What interfaces call their own commands and places. A task that uses such a word gives no value by it. */
export const INTERFACE_WORDS =
  /^((add|apply|approve|archive|back|book|buy|cancel|check ?out|clear|close|complete|confirm|continue|create|delete|done|download|edit|export|finish|go|log ?(in|out)|mark|more|new|next|ok|open|pay|place|post|previous|publish|register|remove|reply|save|search|select|send|show|sign ?(in|out|up)|start|submit|subscribe|update|upload|view)\b.*|about|account|active|all|basket|cart|completed|contact( us)?|dashboard|details|form|help|home|inbox|index|item|list|menu|orders?|page|products?|profile|reports?|settings|the|users?|(保存|提交|删除|编辑|添加|新建|搜索|发送|确认|取消|登录|查看|打开|下载|下一).{0,3}|首页|设置|订单|购物车|详情)$/i;

export const SUCCESS =
  /\b(thanks?|thank you|success(ful(ly)?)?|saved|sent|added|created|received|submitted|updated|deleted|removed|placed|confirmed|booked|registered|recorded|published|posted|paid|approved|archived|uploaded)\b|成功|谢谢|感谢|已(保存|发送|提交|添加|创建|删除|更新|收到)/i;

export const COMPLAINT =
  /\b(errors?|invalid|not valid|failed|rejected|incorrect|wrong|(is|are) (required|missing)|must (be|have|not|contain)|cannot|can't|could not|couldn't|not (be )?(saved|sent|allowed|accepted)|already (exists|taken|registered|in use)|try again|please (enter|fill|select|choose|check|include|provide))\b|错误|失败|无效|不能为空|已存在|请(输入|填写|选择)/i;

export const OUTAGE =
  /\b(50[0-4]|52\d|429)\b.{0,30}\b(error|unavailable|gateway|time-?out|requests)|\b(error|http|status)\W{0,3}(50[0-4]|52\d|429)\b|internal server error|bad gateway|gateway time-?out|(service|temporarily|currently) unavailable|too many requests|(for|under|scheduled) maintenance|be (right )?back (soon|shortly)|net::ERR_|\bERR_[A-Z_]{6,}|系统维护|维护中|服务(暂时)?不可用|服务器(内部)?错误/i;

/** The name of a button that only gets a notice out of the way. */
export const DISMISSAL =
  /^(×|✕|x|close|dismiss.*|got it|no,? thanks|not now|maybe later|(accept|allow|reject|decline) all.*|.*\bcookies?\b.*|关闭|知道了|我知道了|以后再说|全部(接受|拒绝))$/i;

/** The task wants to be told something. */
export const QUESTION =
  /[?？]|(^|[.,;:]\s*|\b(and|then|out|me|see|check)\s+)(what|which|who|when|where|why|whether|how|is|are|does|did)\b|\b(tell me|give me|let me know|show me|how (many|much)|summari[sz]e|report back)\b|多少|什么|哪|是否|告诉我|总结|吗/i;

/** The task may want to be told something. */
export const LOOK_UP =
  /\b(find|look (up|at)|read|get|check|list|report|extract|count|return|note|say|compare|fetch|answer)\b|查|读取|列出|提取|统计/i;

export const CALCULATION = /\b(sum|total|add up|count|average|calculate|compute|work out|solve)\b|合计|总和|计算|平均/i;

/** The task picks by comparing, so the pick depends on what the page holds that day. */
export const SUPERLATIVE =
  /\b(cheapest|dearest|latest|newest|oldest|earliest|highest|lowest|largest|smallest|biggest|best|most|least|the (first|last|top)(?! name))\b|最[^后终]|第一/i;

/** Words that an answer can hold without saying anything about the page. */
export const ACKNOWLEDGEMENT =
  /^(a|all|an|and|as|been|complete|completed|did|done|filled|finished|for|found|has|have|i|in|is|it|now|of|ok|okay|on|opened|requested|successfully|task|the|to|was|were|with|you|your|已|完|成|了|好|的)$/;
