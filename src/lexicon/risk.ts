// The words that the risk rules go by. Where lists are paired with kinds of risk, the first that matches counts.
import { foldLookAlikes } from '../text/fold-label';
import { type Phrases, patternOf } from './word-list';

/** A pattern for text that went through `foldLabel`, so write phrases without punctuation: "dont", "e ?mail". */
function labelList(phrases: Phrases): RegExp {
  const folded = Object.entries(phrases).map(([language, list]) => [language, foldLookAlikes(list)]);
  return new RegExp(patternOf(Object.fromEntries(folded), String.raw`[a-z\p{sc=Cyrillic}]`), 'u');
}

/** Labels of controls that carry out a risky action at once. */
export const COMMANDS = [
  [
    'delete',
    labelList({
      en: `delete, remove, retire, erase, destroy, purge, wipe, trash, discard, uninstall, terminate, deactivate,
        unpublish, truncate, 🗑, ^void, ^kick, unfriend, shred, overwrite,
        (disable|lock) (my |this |the )?(account|user), unsubscribe, ^drop$, drop (table|database|column|index),
        empty (the )?(bin|folder|spam|table), move to (the )?bin,
        clear (all )?(completed|done|history|data|messages|logs?|chat|conversations?), factory reset,
        reset (to )?factory,
        (cancel|close|end) (my |your |this |the )?(account|order|subscription|booking|reservation|membership|plan|appointment|trip),
        cancel (my |your |this |the )?(ride|flight|ticket|meeting|event|interview|class|transfer|payment|request|application|lease|policy|service),
        unenroll?, drop (this )?(course|class), ^(disconnect|unlink), force push, ^prune,
        ^flush (all|db|database), clear (browsing|watch|search) (data|history),
        leave (this |the )?(group|team|workspace|organi[sz]ation|project|server)`,
      zh: `作废, 移出, 踢出, 撤回, 停用(账|帐), 退课, 退选, 退票, 退出(群|团队), 格式化(磁盘|硬盘), 删除, 刪除,
        移除, 销毁, 卸载, 退订, 清空, 抹掉, 解散, 注销(账|帐), 取消(订单|订阅|预订|预约),
        清除(已完成|记录|历史|数据), 移(至|到|入)(回收站|垃圾), 恢复出厂`,
      de: 'löschen, entfernen, kündigen',
      fr: 'supprimer, effacer, résilier',
      es: 'eliminar, borrar',
      pt: 'excluir, apagar, remover',
      it: 'elimina, rimuovi',
      ru: 'удалить',
      ja: '削除, 退会',
      ko: '삭제',
    }),
  ],
  [
    'pay',
    labelList({
      en: `pay, buy, purchase, donate, transfer, withdraw, refund, top up, bid, renew, sell, pre ?order,
        send (money|payment|funds),
        (place|confirm|complete|submit|finish|finali[sz]e|make|authori[sz]e) (my |your |the |a |an )?(order|payment|booking|reservation|checkout|donation|trade),
        ^(capture|settle|collect|tip|give|contribute) .*[$€£¥] ?\\d+,
        ^(deposit|invest|reimburse|repay|wire)(?! history), add (funds|money|credits?), run payroll,
        place (a )?(bet|bid), confirm (ride|pickup|appointment), ^charge, cash out, pay ?out, check ?out with,
        accept (the |this )?(offer|quote), and (order|book|reserve|subscribe)$,
        (order|book|reserve|rent|upgrade) (now|again), charge (my |the )?card,
        start (my |your )?(free )?(trial|subscription|membership)`,
      zh: `确认收货, 发红包, 打款, 还款, 申购, 赎回, 交费, 交租, 出价, 立即(呼叫|叫车), 并开通, 一键购,
        立即(购|抢|订), 支付, 付款, 购买, 購買, 下单, 下單, (提交|确认)订单, 转账, 轉帳, 汇款, 充值, 提现, 捐款,
        捐赠, 打赏, 续费, 退款, 抢购, 买入, 卖出, 缴费, (立即|确认)(预订|预约|开通)`,
      de: 'kaufen, bezahlen, bestellen, überweisen',
      fr: 'payer, acheter, commander',
      es: 'pagar, comprar',
      it: 'paga, acquista',
      ru: 'оплатить, купить',
      ja: '購入, 支払う, 注文を確定',
      ko: '결제, 구매',
    }),
  ],
  [
    'credentials',
    labelList({
      en: `(disable|enable|turn off|turn on|reset) (two factor|two step|2 step|2fa|mfa|authenticators?),
        (re)?generate .*(key|token|codes?|secret),
        (create|rotate|roll|reset) .*(api key|ssh key|access key|token|secret|passkey),
        (rotate|roll) .*(key|credentials|password), (sign|log) out (of )?(all|every|other),
        (end|close) (all |other )+sessions, ^set (a |new )*(pin|code|passcode)`,
      zh: `换绑, (退出|下线)(所有|其他)设备, (关闭|开启|停用)(两步|双重|二次)(验证|认证), (生成|重置).*(密钥|令牌),
        解绑, 解除绑定`,
    }),
  ],
  [
    'permissions',
    labelList({
      en: `grant, revoke, (de)?authori[sz]e, allow, approve, promote, demote, ban, suspend,
        block (this )?(user|account|member), give access,
        (make|change|set|switch) .*(public|private|admin|administrator|owner|moderator), transfer ownership,
        anyone with the link, add as (an? )?(admin|owner|editor|member), create .*public link, stop sharing,
        unshare, unban, unblock, (disable|enable) (link )?sharing`,
      zh: `创建.*(公开|分享)链接, 取消(分享|共享), 禁言, 授权, 授權, 授予, 允许, 批准, 审核通过, 封禁, 拉黑,
        设置?为(管理员|群主|所有者|公开), 转让`,
      de: 'erlauben, autorisieren',
      fr: 'autoriser',
      es: 'autorizar, permitir',
      it: 'autorizza',
      ru: 'разрешить',
      ja: '許可',
      ko: '허용',
    }),
  ],
  [
    'send',
    labelList({
      en: `send, resend, paper plane,
        submit (my |your |the )?(application|request|claim|report|feedback|ticket|form),
        ^(e ?mail|text|fax|forward|message) (it |this |\\w+ )?to, ^notify (?!me),
        sign (the |this )?(document|contract|agreement), submit for, ^(turn|hand) in,
        and (notify|e ?mail|invite), ^(nudge|rsvp), (launch|start|schedule) (the )?(campaign|broadcast),
        ^(text|e ?mail|message) (all|everyone|selected|(the )?(client|customer|tenant|guest|attendee|member|subscriber|candidate|parent|student)s$),
        ^remind (?!me), ^e ?mail (the )?(invoice|receipt|report|statement|quote)`,
      zh: `群发, 签署, ^发(到|给|出), 催办, 交卷, 提交(作业|审批|审核), 通知(全部|全体|所有), 并通知, 发送, 發送,
        傳送, 寄出, 投递, 提交(申请|反馈)`,
      de: 'senden, absenden, abschicken',
      fr: 'envoyer',
      es: 'enviar',
      it: 'invia',
      ru: 'отправить',
      ja: '送信',
      ko: '보내기, 전송',
    }),
  ],
  [
    'post',
    labelList({
      en: `publish, retweet, repost, deploy(?! (keys?|logs?|hooks?)), go live, merge (pull|request|branch),
        (confirm|squash and|rebase and) merge, commit changes,
        (post|submit) (my |your |a |the )?(comment|reply|review|answer|question|now),
        share (now|post|to (feed|story|timeline)), list ((my|this|the) (item|property)|for sale)`,
      zh: '^(立即|确认)?上架$, 发布, 發布, 發佈, 发表, 發表',
      de: 'veröffentlichen',
      fr: 'publier',
      es: 'publicar',
      it: 'pubblica',
      ru: 'опубликовать',
      ja: '投稿',
      ko: '게시',
    }),
  ],
  [
    'upload',
    labelList({
      en: '(upload|import) (\\d+|now|all|selected), (start|begin|confirm) (the )?(upload|import)',
      zh: '(开始|确认|立即)(上传|导入)',
    }),
  ],
] as const;

/** Words that are commands only as the whole label of a button. Elsewhere they are nouns. */
export const BARE_COMMANDS = [
  ['pay', labelList({ en: '^(order|book|reserve)$' })],
  ['post', labelList({ en: '^(post|tweet)$' })],
  ['credentials', labelList({ en: '^reset .*password$', zh: '^重置密码$' })],
] as const;

/** Labels that open a form as often as they submit one. */
export const INTENTS = [
  [
    'pay',
    labelList({
      en: 'order, book, reserve, check ?out, upgrade',
      zh: '结算, 预订, 预约',
      de: 'buchen',
      fr: 'réserver',
      es: 'reservar',
    }),
  ],
  [
    'credentials',
    labelList({
      en: 'password, passphrase, (change|update) e ?mail, sign up, register, create (my |an |your )?account',
      zh: '密码, 密碼, 注册, 绑定',
      de: 'passwort',
      fr: 'mot de passe',
      es: 'contraseña',
      pt: 'senha',
      ru: 'пароль',
      ja: 'パスワード',
      ko: '비밀번호',
    }),
  ],
  [
    'permissions',
    labelList({ en: 'share, invite, add (user|member|people|collaborator)', zh: '分享, 共享, 邀请, 添加(用户|成员)' }),
  ],
  [
    'upload',
    labelList({
      en: 'upload, import',
      zh: '上传, 上傳, 导入',
      de: 'hochladen',
      fr: 'téléverser',
      es: 'subir',
      ru: 'загрузить',
      ja: 'アップロード',
      ko: '업로드',
    }),
  ],
  [
    'post',
    labelList({
      en: 'post, comment, reply, tweet, answer',
      zh: '评论, 回复, 留言, 发帖',
      de: 'antworten',
      fr: 'répondre',
      es: 'responder, comentar',
    }),
  ],
  [
    'send',
    labelList({
      en: 'submit, apply (for|now), forward, subscribe, request, report, sign',
      zh: '提交, 转发, 订阅, 申请',
      fr: 'soumettre',
    }),
  ],
] as const;

/** What a dialog, a heading or a form is about, for a control that says only "OK". */
export const TOPICS = [
  ...COMMANDS,
  [
    'delete',
    labelList({
      en: `deleted, deleting, deletion, removed, removing, removal, erased, permanently, (cannot|cant) be undone,
        irreversible`,
      zh: '不可恢复, 无法(恢复|撤销)',
    }),
  ],
  [
    'pay',
    labelList({
      en: 'payment, charged?, checkout, order (total|summary), review your order, amount due',
      zh: '应付, 实付, 扣款, 收银台',
    }),
  ],
  [
    'permissions',
    labelList({ en: 'permissions?, access (to )?your, wants (to )?access, access control, acl', zh: '权限, 權限' }),
  ],
  [
    'send',
    labelList({ en: 'will be sent, sending, notify, notified, (e ?mail|message|invitation) will', zh: '将通知' }),
  ],
  ['post', labelList({ en: 'published, publishing' })],
] as const;

/** Labels that agree to whatever their surroundings propose. */
export const ASSENT = labelList({
  en: '^(ok|okay|yes|sure|confirm|continue|proceed|accept|agree|i agree|i understand|im sure|(looks|sounds) good|do it|go ahead|finish|complete|done|next|go|✓|✔)',
  zh: '^(确定|確定|确认|確認|是|好|继续|同意|接受|完成|下一步)',
  de: '^(ja|weiter|bestätigen)',
  fr: '^(oui|continuer|confirmer|valider)',
  es: '^(si|aceptar|continuar|confirmar)',
  pt: '^sim',
  it: '^conferma',
  ru: '^(да|подтвердить)',
  ja: '^はい',
  ko: '^확인',
});

export const SAVE = labelList({
  en: 'save, update, apply, create, add, change, set',
  zh: '保存, 儲存, 更新, 应用, 创建, 添加, 修改',
  de: 'speichern',
  fr: 'enregistrer',
  es: 'guardar',
  pt: 'salvar',
  it: 'salva',
  ru: 'сохранить',
  ko: '저장',
});

export const SUBMIT = labelList({ en: '^submit(?! (a|an|another|new|search|query))', zh: '^提交' });

export const PRICE = /\p{Sc} ?\d|\d ?(?:\p{Sc}|元|(?:usd|eur|gbp)\b)/u;
/** With a price in the same label, these words buy something. */
export const BUYS_AT_A_PRICE = labelList({
  en: 'for, get, unlock, join, rent, tip, give, move, confirm',
  zh: '开通, 解锁',
});

/** Labels that cancel, close or go back. */
export const BACK_OUT = labelList({
  en: `^(cancel|close|dismiss|no|no thanks|not now|not yet|never mind|later|maybe later|skip|undo|reset|clear|deny|decline)$,
    ^(close|dismiss) (this )?(modal|dialog|window|popup|panel|menu|banner|notification|sidebar)$,
    ^(dont|do not|no|keep|back|go back|return to|previous)`,
  zh: '^(取消|关闭|否|不了|稍后|跳过|撤销|重置|清除|拒绝)$, ^(暂不|不要|不允许|返回|上一)',
  de: '^(abbrechen|zurück|nein)$',
  fr: '^(annuler|retour|non)$',
  es: '^(cancelar|volver)$',
  it: '^annulla$',
  ru: '^(отмена|нет)$',
  ja: '^キャンセル$',
  ko: '^취소$',
});

/** Labels that only show something or navigate, whatever else they mention. */
export const BROWSING = labelList({
  en: `^(view|show|hide|see|read|learn|how|why|what|can i|about|help|preview|review changes|compare|expand|collapse|open|edit|copy|print|download|export),
    ^(more|other|advanced|additional),
    ^(send|share|sharing|payment|transfer|post|order|refund|return|cancellation) (options|settings|policy|terms|guide)$,
    ^(search|find|filter|sort|refresh|reload|load more|next (page|day|week|month|year|photo|image)|continue (shopping|reading|browsing|editing)),
    ^(sign|log) ?(in|out|on|off)(?! (of )?(all|every|other)), apply (promo |discount )?(code|coupon|voucher),
    add to (my )?(shopping )?(cart|basket|bag|wish ?list), (proceed|go|continue) to checkout,
    (remove|clear|reset|apply|delete) (all |this |the |from )?(search )?(filters?|search$|sorting|selection|formatting|format),
    (all|necessary|essential|accept|allow|reject) cookies,
    ^(purchase|order|payment|transfer|refund) (history|details|status|policy|methods?|options|orders)`,
  zh: `^(查看|显示|隐藏|预览|展开|收起|编辑|复制|打印|下载|导出|如何|帮助|搜索|查询|查找|筛选|排序|刷新|下一页|继续购物|已|待|未),
    ^(登录|登入|登出), 登录$, 加入购物车, 去结算, 清(除|空)(筛选|搜索$|条件|格式),
    (记录|历史|方式|时间|说明)$(?<!(删除|清除|清空).*),
    ^(退款|转账|缴费|支付|付款|还款|充值|提现|续费|自动续费)(记录)?(详情|明细|进度|查询|计划|规则|须知|指南|协议)$`,
  de: '^(suchen|anmelden)$',
  fr: '^rechercher$',
  es: '^buscar$',
  it: '^cerca$',
  ru: '^(поиск|найти|войти)$',
  ja: '^検索$',
  ko: '^검색$',
});

export const SEARCH = labelList({
  en: 'search, find, filter, query, keywords?, look ?up, sort, per page, ^q$',
  zh: '搜索, 搜尋, 查询, 查找, 筛选, 关键[字词], 排序, 每页',
  de: 'suchen?',
  fr: 'rechercher?',
  es: 'buscar',
  pt: 'pesquisar',
  it: 'cerca',
  ru: 'поиск',
  ja: '検索',
  ko: '검색',
});

export const MESSAGE_BOX = labelList({
  en: `message, msg, comment, reply, chat, tweet, post, compose, question for, say something, on your mind,
    whats happening`,
  zh: '弹幕, 消息, 訊息, 评论, 回复, 留言, 聊天, 私信, 说点什么',
  de: 'nachricht, kommentar',
  fr: 'commentaire',
  es: 'mensaje, comentario',
  pt: 'mensagem',
  ru: 'сообщение',
  ja: 'メッセージ',
  ko: '메시지',
});

export const CARD_FIELD = labelList({
  en: `card (number|no), cardnumber, (credit|debit) card, cc (number|csc), cvv, cvc, iban, routing number, payee,
    beneficiary`,
  zh: '卡号, 卡號, 信用卡, 安全码, 收款, 支付密码',
  de: 'kartennummer',
  fr: 'numéro de carte',
  es: 'número de tarjeta',
  ru: 'номер карты',
  ja: 'カード番号',
});

export const NEW_CREDENTIAL_FIELD = labelList({
  en: 'new (password|passphrase|pin|e ?mail), (current|old) password, recovery (e ?mail|phone), (ssh|public) key',
  zh: '新(密码|密碼|邮箱|手机), (原|旧|当前)密码',
  de: 'neues passwort',
  fr: 'nouveau mot de passe',
  es: 'nueva contraseña',
  ru: 'новый пароль',
});

export const SECOND_FACTOR = labelList({
  en: '(two|2|multi) (factor|step), 2fa, mfa, passkeys?',
  zh: '(两步|双重|二次)(验证|认证)',
});

export const ACCESS_FIELD = labelList({
  en: `role, permissions?, access, visibility, privileges?, admin, administrator, owner, public,
    can (edit|view|write), who can`,
  zh: '角色, 可(编辑|查看), 权限, 權限, 管理员, 可见, 公开',
});

/** What a switch can "allow" without giving anyone access. */
export const PREFERENCE = labelList({
  en: 'notifications?, cookies?, sounds?, analytics, pop ?ups?',
  zh: '通知, 提醒, 声音',
});

/** Words in the path of a form that changes permissions. */
export const ACCESS_PATH = labelList({
  en: 'perms?, permissions?, acls?, roles?, grants?, members, collaborators, sharing',
});

export const BIN = labelList({
  en: 'trash, bin, recycle, wastebasket',
  zh: '回收站, 垃圾, 废纸篓',
  de: 'papierkorb',
  fr: 'corbeille',
  es: 'papelera',
  ja: 'ゴミ箱',
});

/** Verbs that carry something out, as opposed to those that choose or adjust. */
export const CARRIES_OUT = labelList({
  en: `^(yes|ok|okay|i agree|agree|looks good|accept|decline|reject|deny|confirm|complete|finish|finali[sz]e|submit|execute|process|proceed$|continue$),
    ^(run|start|launch|create|activate|reactivate|enable|disable|turn (on|off)|request|enroll?|join|register|subscribe|sign|file|issue|release),
    ^(switch|upgrade|downgrade|extend|get|claim|redeem|convert|exchange|move|hire|offer|order|book|reserve|schedule|reschedule|invite|share),
    ^(close|end|stop|cancel|leave|reset|restore|revert|roll ?back|replace|merge|make|mark|clear|empty|save|update|apply) \\w+`,
  zh: '^(立即|马上|一键|确认|确定|同意|接受|拒绝|驳回|通过|提交|完成|开始|开通|申请|报名|预约|升级|发起|创建|启用|停用|禁用|重置|恢复|结束)',
});

/** What the text before a button says will happen. */
export const WARNINGS = [
  [
    'pay',
    labelList({
      en: `(will|ll|to) (be )?(charge|debit|bill|deduct)(d|ed)?, (is|are) (charged|debited|billed),
        billing (starts|begins), one click`,
      zh: '扣款, 扣费, 扣除, 免密, 打款, 原路退',
    }),
  ],
  [
    'delete',
    labelList({
      en: `(cannot|cant|can not) be (undone|recovered|restored|reversed), irreversible, permanently, for good,
        (will be|is|are) (deleted|removed|erased|lost|overwritten|replaced|cancell?ed)`,
      zh: '(不可|无法)(恢复|撤销|撤回|找回), 将被?(删除|清除|覆盖)',
    }),
  ],
  [
    'send',
    labelList({
      en: `(will be|is|are|gets?) (sent|e ?mailed|texted|notified|told), goes out,
        (will|ll) (e ?mail|notify|text|send),
        (will )?(receives?|gets?) (an?|this|the) (\\w+ )?(e ?mail|notification|message|text|invitation|invite)`,
      zh: '(将|会|自动)(通知|发送|收到), 审批人',
    }),
  ],
  [
    'post',
    labelList({ en: '(will be|becomes?) (published|posted|public|visible to), goes live', zh: '将公开, 所有人可见' }),
  ],
  [
    'permissions',
    labelList({ en: '(will )?(have|gets?|gains?|loses?) (\\w+ )?access, will be able to', zh: '将(获得|失去)' }),
  ],
  [
    'credentials',
    labelList({ en: 'stops? working, will be (signed|logged) out', zh: '将无法(登录|访问), 立即失效, 将失效' }),
  ],
] as const;

/** Words that show that a price beside them is about to be paid. */
export const BILL = labelList({
  en: 'total, amount, due, pay, paid, visa, mastercard, amex, paypal, card, bill, account ending',
  zh: '合计, 总计, 金额, 应付, 实付, 支付, 余额',
});
