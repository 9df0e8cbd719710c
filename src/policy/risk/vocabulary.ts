import { phrases } from './fold';
import type { RiskKind } from './kinds';

// Each list runs English, Chinese, then German, French, Spanish, Portuguese, Italian, Russian, Japanese and Korean.

/** The first kind that matches counts. */
export type Lexicon = [kind: RiskKind, pattern: RegExp][];

export function lookUp(lexicon: Lexicon, folded: string): RiskKind | undefined {
  return lexicon.find(([, pattern]) => pattern.test(folded))?.[0];
}

/** Labels that say the deed is done by pressing them. */
export const DEEDS: Lexicon = [
  [
    'delete',
    phrases(
      'delete, remove, retire, erase, destroy, purge, wipe, trash, discard, uninstall, terminate, deactivate, unpublish, truncate, 🗑',
      '^void, ^kick, unfriend, shred, overwrite, (disable|lock) (my |this |the )?(account|user), 作废, 移出, 踢出, 撤回, 停用(账|帐)',
      'unsubscribe, ^drop$, drop (table|database|column|index), empty (the )?(bin|folder|spam|table), move to (the )?bin',
      'clear (all )?(completed|done|history|data|messages|logs?|chat|conversations?), factory reset, reset (to )?factory',
      '(cancel|close|end) (my |your |this |the )?(account|order|subscription|booking|reservation|membership|plan|appointment|trip)',
      'cancel (my |your |this |the )?(ride|flight|ticket|meeting|event|interview|class|transfer|payment|request|application|lease|policy|service)',
      'unenroll?, drop (this )?(course|class), ^(disconnect|unlink), force push, ^prune, ^flush (all|db|database), clear (browsing|watch|search) (data|history)',
      'leave (this |the )?(group|team|workspace|organi[sz]ation|project|server)',
      '退课, 退选, 退票, 退出(群|团队), 格式化(磁盘|硬盘), 删除, 刪除, 移除, 销毁, 卸载, 退订, 清空, 抹掉, 解散, 注销(账|帐), 取消(订单|订阅|预订|预约), 清除(已完成|记录|历史|数据), 移(至|到|入)(回收站|垃圾), 恢复出厂',
      'löschen, entfernen, kündigen, supprimer, effacer, résilier, eliminar, borrar, excluir, apagar, remover, elimina, rimuovi, удалить, 削除, 退会, 삭제',
    ),
  ],
  [
    'pay',
    phrases(
      'pay, buy, purchase, donate, transfer, withdraw, refund, top up, bid, renew, sell, pre ?order, send (money|payment|funds)',
      '(place|confirm|complete|submit|finish|finali[sz]e|make|authori[sz]e) (my |your |the |a |an )?(order|payment|booking|reservation|checkout|donation|trade)',
      '^(capture|settle|collect|tip|give|contribute) .*[$€£¥] ?\\d+, ^(deposit|invest|reimburse|repay|wire)(?! history), add (funds|money|credits?), run payroll, place (a )?(bet|bid), confirm (ride|pickup|appointment)',
      '确认收货, 发红包, 打款, 还款, 申购, 赎回, 交费, 交租, 出价, 立即(呼叫|叫车), 并开通',
      '^charge, cash out, pay ?out, check ?out with, accept (the |this )?(offer|quote)',
      'and (order|book|reserve|subscribe)$, 一键购, 立即(购|抢|订)',
      '(order|book|reserve|rent|upgrade) (now|again), charge (my |the )?card, start (my |your )?(free )?(trial|subscription|membership)',
      '支付, 付款, 购买, 購買, 下单, 下單, (提交|确认)订单, 转账, 轉帳, 汇款, 充值, 提现, 捐款, 捐赠, 打赏, 续费, 退款, 抢购, 买入, 卖出, 缴费, (立即|确认)(预订|预约|开通)',
      'kaufen, bezahlen, bestellen, überweisen, payer, acheter, commander, pagar, comprar, paga, acquista, оплатить, купить, 購入, 支払う, 注文を確定, 결제, 구매',
    ),
  ],
  [
    'credentials',
    phrases(
      '(disable|enable|turn off|turn on|reset) (two factor|two step|2 step|2fa|mfa|authenticators?), (re)?generate .*(key|token|codes?|secret)',
      '(create|rotate|roll|reset) .*(api key|ssh key|access key|token|secret|passkey), (rotate|roll) .*(key|credentials|password)',
      '(sign|log) out (of )?(all|every|other), (end|close) (all |other )+sessions, ^set (a |new )*(pin|code|passcode), 换绑, (退出|下线)(所有|其他)设备',
      '(关闭|开启|停用)(两步|双重|二次)(验证|认证), (生成|重置).*(密钥|令牌), 解绑, 解除绑定',
    ),
  ],
  [
    'permissions',
    phrases(
      'grant, revoke, (de)?authori[sz]e, allow, approve, promote, demote, ban, suspend, block (this )?(user|account|member), give access',
      '(make|change|set|switch) .*(public|private|admin|administrator|owner|moderator), transfer ownership, anyone with the link',
      'add as (an? )?(admin|owner|editor|member), create .*public link, 创建.*(公开|分享)链接, stop sharing, unshare, unban, unblock, (disable|enable) (link )?sharing, 取消(分享|共享), 禁言',
      '授权, 授權, 授予, 允许, 批准, 审核通过, 封禁, 拉黑, 设置?为(管理员|群主|所有者|公开), 转让',
      'erlauben, autorisieren, autoriser, autorizar, permitir, autorizza, разрешить, 許可, 허용',
    ),
  ],
  [
    'send',
    phrases(
      'send, resend, paper plane, submit (my |your |the )?(application|request|claim|report|feedback|ticket|form)',
      '^(e ?mail|text|fax|forward|message) (it |this |\\w+ )?to, ^notify (?!me), sign (the |this )?(document|contract|agreement), 群发, 签署',
      'submit for, ^(turn|hand) in, and (notify|e ?mail|invite), ^(nudge|rsvp), (launch|start|schedule) (the )?(campaign|broadcast), ^(text|e ?mail|message) (all|everyone|selected|(the )?(client|customer|tenant|guest|attendee|member|subscriber|candidate|parent|student)s$), ^remind (?!me), ^e ?mail (the )?(invoice|receipt|report|statement|quote)',
      '^发(到|给|出), 催办, 交卷, 提交(作业|审批|审核), 通知(全部|全体|所有), 并通知',
      '发送, 發送, 傳送, 寄出, 投递, 提交(申请|反馈)',
      'senden, absenden, abschicken, envoyer, enviar, invia, отправить, 送信, 보내기, 전송',
    ),
  ],
  [
    'post',
    phrases(
      'publish, retweet, repost, deploy(?! (keys?|logs?|hooks?)), go live, merge (pull|request|branch), (confirm|squash and|rebase and) merge, commit changes',
      '(post|submit) (my |your |a |the )?(comment|reply|review|answer|question|now)',
      'share (now|post|to (feed|story|timeline)), list ((my|this|the) (item|property)|for sale), ^(立即|确认)?上架$, 发布, 發布, 發佈, 发表, 發表',
      'veröffentlichen, publier, publicar, pubblica, опубликовать, 投稿, 게시',
    ),
  ],
  [
    'upload',
    phrases(
      '(upload|import) (\\d+|now|all|selected), (start|begin|confirm) (the )?(upload|import), (开始|确认|立即)(上传|导入)',
    ),
  ],
];

/** The deed that a text orders: "Delete draft" does, "Best Buy" and "Ways to pay" do not. */
export function commandIn(folded: string): RiskKind | undefined {
  const command = folded.replace(/^(?:[^\p{L}]+|yes |please |permanently |confirm (?:and )?)+/u, '');
  // Outside English, the verb need not come first.
  const verbs = DEEDS.filter(
    ([, pattern]) => /^[^a-z]/.test(command) || [folded, command].some((text) => text.search(pattern) === 0),
  );
  return lookUp(verbs, folded);
}

/** Nouns elsewhere, but orders when they are all that a button says. */
export const BARE_DEEDS: Lexicon = [
  ['pay', phrases('^(order|book|reserve)$')],
  ['post', phrases('^(post|tweet)$')],
  ['credentials', phrases('^reset .*password$, ^重置密码$')],
];

/** Labels that open a form as often as they submit one. */
export const INTENTS: Lexicon = [
  ['pay', phrases('order, book, reserve, check ?out, upgrade, 结算, 预订, 预约, buchen, réserver, reservar')],
  [
    'credentials',
    phrases(
      'password, passphrase, (change|update) e ?mail, sign up, register, create (my |an |your )?account',
      '密码, 密碼, 注册, 绑定, passwort, mot de passe, contraseña, senha, пароль, パスワード, 비밀번호',
    ),
  ],
  ['permissions', phrases('share, invite, add (user|member|people|collaborator), 分享, 共享, 邀请, 添加(用户|成员)')],
  [
    'upload',
    phrases('upload, import, 上传, 上傳, 导入, hochladen, téléverser, subir, загрузить, アップロード, 업로드'),
  ],
  [
    'post',
    phrases('post, comment, reply, tweet, answer, 评论, 回复, 留言, 发帖, antworten, répondre, responder, comentar'),
  ],
  [
    'send',
    phrases('submit, apply (for|now), forward, subscribe, request, report, sign, 提交, 转发, 订阅, 申请, soumettre'),
  ],
];

/** What a dialog, a heading or a form is about, for a control that says only "OK". */
export const TOPICS: Lexicon = [
  ...DEEDS,
  [
    'delete',
    phrases(
      'deleted, deleting, deletion, removed, removing, removal, erased, permanently, (cannot|cant) be undone, irreversible, 不可恢复, 无法(恢复|撤销)',
    ),
  ],
  [
    'pay',
    phrases(
      'payment, charged?, checkout, order (total|summary), review your order, amount due, 应付, 实付, 扣款, 收银台',
    ),
  ],
  ['permissions', phrases('permissions?, access (to )?your, wants (to )?access, access control, acl, 权限, 權限')],
  ['send', phrases('will be sent, sending, notify, notified, (e ?mail|message|invitation) will, 将通知')],
  ['post', phrases('published, publishing')],
];

/** Labels that agree to whatever their surroundings propose. */
export const ASSENT = phrases(
  '^(ok|okay|yes|sure|confirm|continue|proceed|accept|agree|i agree|i understand|im sure|(looks|sounds) good|do it|go ahead|finish|complete|done|next|go|✓|✔)',
  '^(确定|確定|确认|確認|是|好|继续|同意|接受|完成|下一步)',
  '^(ja|weiter|bestätigen|oui|continuer|confirmer|valider|si|sim|aceptar|continuar|confirmar|conferma|да|подтвердить), ^はい, ^확인',
);

export const SAVE = phrases(
  'save, update, apply, create, add, change, set, 保存, 儲存, 更新, 应用, 创建, 添加, 修改',
  'speichern, enregistrer, guardar, salvar, salva, сохранить, 저장',
);

export const SUBMIT = phrases('^submit(?! (a|an|another|new|search|query)), ^提交');

export const PRICE = /\p{Sc} ?\d|\d ?(?:\p{Sc}|元|(?:usd|eur|gbp)\b)/u;
export const BUYS_AT_A_PRICE = phrases('for, get, unlock, join, rent, tip, give, move, confirm, 开通, 解锁');

export const BACK_OUT = phrases(
  '^(cancel|close|dismiss|no|no thanks|not now|not yet|never mind|later|maybe later|skip|undo|reset|clear|deny|decline)$',
  '^(close|dismiss) (this )?(modal|dialog|window|popup|panel|menu|banner|notification|sidebar)$',
  '^(dont|do not|no|keep|back|go back|return to|previous)',
  '^(取消|关闭|否|不了|稍后|跳过|撤销|重置|清除|拒绝)$, ^(暂不|不要|不允许|返回|上一)',
  '^(abbrechen|zurück|nein|annuler|retour|non|cancelar|volver|annulla|отмена|нет)$, ^(キャンセル|취소)$',
);

/** Labels that look or move about, whatever else they mention. */
const LOOK = phrases(
  '^(view|show|hide|see|read|learn|how|why|what|can i|about|help|preview|review changes|compare|expand|collapse|open|edit|copy|print|download|export)',
  '^(more|other|advanced|additional), ^(send|share|sharing|payment|transfer|post|order|refund|return|cancellation) (options|settings|policy|terms|guide)$',
  '^(search|find|filter|sort|refresh|reload|load more|next (page|day|week|month|year|photo|image)|continue (shopping|reading|browsing|editing))',
  '^(sign|log) ?(in|out|on|off)(?! (of )?(all|every|other)), apply (promo |discount )?(code|coupon|voucher), add to (my )?(shopping )?(cart|basket|bag|wish ?list), (proceed|go|continue) to checkout',
  '(remove|clear|reset|apply|delete) (all |this |the |from )?(search )?(filters?|search$|sorting|selection|formatting|format)',
  '(all|necessary|essential|accept|allow|reject) cookies, ^(purchase|order|payment|transfer|refund) (history|details|status|policy|methods?|options|orders)',
  '^(查看|显示|隐藏|预览|展开|收起|编辑|复制|打印|下载|导出|如何|帮助|搜索|查询|查找|筛选|排序|刷新|下一页|继续购物|已|待|未)',
  '^(登录|登入|登出), 登录$, 加入购物车, 去结算, 清(除|空)(筛选|搜索$|条件|格式), (记录|历史|方式|时间|说明)$(?<!(删除|清除|清空).*)',
  '^(退款|转账|缴费|支付|付款|还款|充值|提现|续费|自动续费)(记录)?(详情|明细|进度|查询|计划|规则|须知|指南|协议)$',
  '^(suchen|anmelden|rechercher|buscar|cerca|поиск|найти|войти)$, ^(検索|검색)$',
);

/** "Export and delete" is not harmless for beginning with "export", nor is "Download for $5". */
export function isHarmless(label: string): boolean {
  const [first = '', ...further] = label.split(/ (?:and|then) |并|並/);
  if (further.some((clause) => lookUp(DEEDS, clause))) return false;
  return BACK_OUT.test(first) || (LOOK.test(first) && !(PRICE.test(first) && BUYS_AT_A_PRICE.test(first)));
}

export const SEARCH = phrases(
  'search, find, filter, query, keywords?, look ?up, sort, per page, ^q$, 搜索, 搜尋, 查询, 查找, 筛选, 关键[字词], 排序, 每页',
  'suchen?, rechercher?, buscar, pesquisar, cerca, поиск, 検索, 검색',
);

export const MESSAGE_BOX = phrases(
  'message, msg, comment, reply, chat, tweet, post, compose, question for, say something, on your mind, whats happening',
  '弹幕, 消息, 訊息, 评论, 回复, 留言, 聊天, 私信, 说点什么, nachricht, kommentar, commentaire, mensaje, comentario, mensagem, сообщение, メッセージ, 메시지',
);

export const CARD_FIELD = phrases(
  'card (number|no), cardnumber, (credit|debit) card, cc (number|csc), cvv, cvc, iban, routing number, payee, beneficiary',
  '卡号, 卡號, 信用卡, 安全码, 收款, 支付密码, kartennummer, numéro de carte, número de tarjeta, номер карты, カード番号',
);

export const NEW_CREDENTIAL_FIELD = phrases(
  'new (password|passphrase|pin|e ?mail), (current|old) password, recovery (e ?mail|phone), (ssh|public) key',
  '新(密码|密碼|邮箱|手机), (原|旧|当前)密码, neues passwort, nouveau mot de passe, nueva contraseña, новый пароль',
);

export const SECOND_FACTOR = phrases('(two|2|multi) (factor|step), 2fa, mfa, passkeys?, (两步|双重|二次)(验证|认证)');

export const ACCESS_FIELD = phrases(
  'role, permissions?, access, visibility, privileges?, admin, administrator, owner, public, can (edit|view|write), who can',
  '角色, 可(编辑|查看), 权限, 權限, 管理员, 可见, 公开',
);

export const PREFERENCE = phrases('notifications?, cookies?, sounds?, analytics, pop ?ups?, 通知, 提醒, 声音');

export const ACCESS_PATH = phrases('perms?, permissions?, acls?, roles?, grants?, members, collaborators, sharing');

export const BIN = phrases(
  'trash, bin, recycle, wastebasket, 回收站, 垃圾, 废纸篓, papierkorb, corbeille, papelera, ゴミ箱',
);
