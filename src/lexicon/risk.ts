// Words name the kind of a write, or add suspicion where the markup says nothing. The first list that matches counts.
import { foldLookAlikes } from '../text/fold-label';
import { type Phrases, patternOf } from './word-list';

/** A pattern for text that went through `foldLabel`, so write phrases without punctuation: "dont", "e ?mail". */
function labelList(phrases: Phrases): RegExp {
  const folded = Object.entries(phrases).map(([language, list]) => [language, foldLookAlikes(list)]);
  return new RegExp(patternOf(Object.fromEntries(folded), String.raw`[a-z\p{sc=Cyrillic}]`), 'u');
}

const DELETE = labelList({
  en: `delete, remove, erase, destroy, purge, wipe, trash, discard, uninstall, terminate, truncate, 🗑, unsubscribe,
    drop (table|database|column|index), empty (the )?(bin|folder|spam|table), move to (the )?bin,
    clear (all )?(\\w+ )?(completed|history|data|messages|logs?), close (my |your |this |the )?account,
    (cancel|end) (my |your |this |the )?(account|order|subscription|booking|reservation|membership|plan|appointment)`,
  zh: '删除, 刪除, 移除, 销毁, 卸载, 退订, 清空, 注销(账|帐), 取消(订单|订阅|预订|预约), 移(至|到|入)(回收站|垃圾)',
  de: 'löschen, entfernen, kündigen',
  fr: 'supprimer, effacer, résilier',
  es: 'eliminar, borrar',
  pt: 'excluir, apagar, remover',
  it: 'elimina, rimuovi',
  ru: 'удалить',
  ja: '削除, 退会',
  ko: '삭제',
});

const PAY = labelList({
  en: `pay, buy, purchase, donate, top up, pre ?order, (send|transfer|add) (money|payment|funds), transfer [$€£¥] ?\\d+,
    (place|confirm|complete|submit|make|authori[sz]e) (my |your |the |an? )?(order|payment|booking|reservation|bid),
    (order|book|reserve|rent) (now|again), (get|download|unlock) .*for [$€£¥] ?\\d+`,
  zh: '支付, 付款, 购买, 購買, 下单, 下單, (提交|确认)订单, 转账, 轉帳, 汇款, 充值, 捐款, 续费, 缴费, 还款',
  de: 'kaufen, bezahlen, bestellen, überweisen',
  fr: 'payer, acheter, commander',
  es: 'pagar, comprar',
  it: 'paga, acquista',
  ru: 'оплатить, купить',
  ja: '購入, 支払う, 注文を確定',
  ko: '결제, 구매',
});

const CREDENTIALS = labelList({
  en: `(disable|enable|turn off|turn on|reset) (two factor|two step|2fa|mfa), ^reset .*password$,
    ((re)?generate|create|rotate|reset) .*((api|ssh|access) key|token|secret|passkey|(recovery|backup) codes)`,
  zh: '(关闭|开启|停用)(两步|双重|二次)(验证|认证), (生成|重置).*(密钥|令牌), ^重置密码$',
});

const PERMISSIONS = labelList({
  en: `grant, revoke, (de)?authori[sz]e, allow, approve, (un)?ban, give access, transfer ownership, stop sharing,
    (make|change|set) .*(public|private|admin|administrator|owner|moderator), anyone with the link`,
  zh: '授权, 授權, 授予, 允许, 批准, 审核通过, 封禁, 设置?为(管理员|所有者|公开)',
  de: 'erlauben, zulassen, autorisieren',
  fr: 'autoriser',
  es: 'autorizar, permitir',
  it: 'autorizza',
  ru: 'разрешить',
  ja: '許可',
  ko: '허용',
});

const SEND = labelList({
  en: 'send, resend, paper plane, ^(e ?mail|text|forward) (\\w+ )?to, ^(notify|remind) (?!me)\\w+, and (notify|invite)',
  zh: '发送, 發送, 傳送, 群发',
  de: 'senden, absenden, abschicken',
  fr: 'envoyer',
  es: 'enviar',
  it: 'invia',
  ru: 'отправить',
  ja: '送信',
  ko: '보내기, 전송',
});

const POST = labelList({
  en: 'publish, retweet, repost, go live, (post|submit) (my |your |a |the )?(comment|reply|review|answer|now)',
  zh: '(?<!取消)(发布|發布|發佈), 发表, 發表',
  de: 'veröffentlichen',
  fr: 'publier',
  es: 'publicar',
  it: 'pubblica',
  ru: 'опубликовать',
  ja: '投稿',
  ko: '게시',
});

/** Verbs that act at once, but say too little of what follows: money and repositories are both transferred. */
const WRITE = labelList({
  en: `^(transfer|withdraw|refund|renew|sell|bid|deposit|invest|charge|promote|demote|suspend|deactivate|retire|void),
    ^(deploy(?! (keys?|logs?|hooks?))|roll ?back|revert|overwrite|disconnect|unlink|unshare|drop$|submit (?!an? |search)\\w+),
    unpublish, (switch|revert) to draft, merge (pull|request|branch), (and|confirm) merge, commit changes, factory reset,
    ^(block|disable|lock|leave) (this |the |my )?(user|account|member|group|team|workspace), ^cancel (?!edit|change|search|select|upload|repl)\\w+,
    (sign|log) out (of )?(all|every|other)`,
  zh: '取消发布, 下架, 撤回, 作废, 解散, 解绑, 转让, 提现, 退款, 退票, 买入, 卖出, 移出, 拉黑, 签署, 确认收货, 恢复出厂',
});

/** Labels of controls that carry out a risky action at once. */
export const COMMANDS = [
  ['delete', DELETE],
  ['pay', PAY],
  ['credentials', CREDENTIALS],
  ['permissions', PERMISSIONS],
  ['send', SEND],
  ['post', POST],
  ['upload', labelList({ en: '^upload (\\d+|now|all), start upload', zh: '(开始|确认)上传' })],
  ['write', WRITE],
] as const;

/** Commands as the whole label of a lone button. On a tab or in a longer label they are nouns. */
export const BARE_COMMAND = labelList({ en: '^(order|book|reserve|post|tweet|submit)$', zh: '^提交' });

/** Labels that open a form as often as they submit one. */
export const INTENTS = [
  ['post', labelList({ en: '^(post|comment|reply|tweet)$', zh: '^(评论|回复|留言|发帖)$', de: '^antworten$' })],
  ['upload', labelList({ en: '^upload', zh: '^上[传傳](文件)?$', de: 'hochladen', fr: 'téléverser', es: '^subir' })],
  [
    'write',
    labelList({
      en: `order, book, reserve, check ?out, upgrade, subscribe, sign up, register, create (my |an |your )?account, share,
        invite, add (user|member|people|collaborator), post, comment, reply, submit, request, sign, import, execute`,
      zh: '结算, 预订, 预约, 注册, 绑定, 分享, 共享, 邀请, 添加(用户|成员), 导入, 提交, 转发, 订阅, 申请',
    }),
  ],
] as const;

/** Verbs that carry out what the words before them announce, as opposed to those that choose or adjust. */
export const CARRIES_OUT = labelList({
  en: `^(run|start|launch|create|activate|enable|disable|enroll?|join|switch|get|claim|move|schedule|decline|reject),
    ^(end|stop|leave|reset|restore|replace|merge|make|mark|clear|empty|save|update|apply|close(?! modal| dialog)) \\w+`,
  zh: '^(立即|一键|拒绝|驳回|通过|开始|开通|升级|发起|创建|启用|停用|禁用|重置|恢复|结束)',
});

/** What the text around a button says will follow. */
export const WARNINGS = [
  ['delete', labelList({ en: '(will be|is|are) (permanently )?(deleted|removed|erased)', zh: '将被?(删除|清除)' })],
  ['pay', labelList({ en: '(will|ll) (charge|debit|bill|pay), charged, debited, billed', zh: '应付, 扣[款费除]' })],
  [
    'permissions',
    labelList({ en: 'access (to )?your, (wants|like) (to )?access, (have|gets?|loses?) (\\w+ )?access' }),
  ],
  [
    'write',
    labelList({
      en: `(cannot|cant|can not) be (undone|recovered|restored|reversed), irreversible, permanently, deleting, deletion,
        payment, checkout, permissions?, stops? working, total [$€£¥] ?\\d+, (will|ll) (e ?mail|notify|send|receive), go(es)? out,
        (will be|is|are) (sent|e ?mailed|notified|published|posted|lost|overwritten|replaced|cancell?ed)`,
      zh: '(不可|无法)(恢复|撤销|撤回|找回), (将|会)(立即|自动)?(通知|发送|收到|公开|失效|覆盖|打款|无法), 权限, 權限',
    }),
  ],
] as const;

/** Labels that agree to whatever their surroundings propose. */
export const ASSENT = labelList({
  en: '^(ok|okay|yes|sure|confirm|continue|proceed|accept|agree|i agree|i understand|finish|complete|done|next|go|✓|✔)',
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
  de: 'speichern, ändern',
  fr: 'enregistrer',
  es: 'guardar',
  pt: 'salvar',
  it: 'salva',
  ru: 'сохранить',
  ko: '저장',
});

/** Labels that only show something, navigate or back out, whatever else they mention. */
export const BROWSING = labelList({
  en: `^(view|show|hide|see|read|learn|how|why|what|about|help|preview|compare|expand|collapse|open|edit|copy|print),
    ^(download|export|more|search|find|filter|sort|refresh|dont|do not|no|not now|keep|back|go back|previous),
    ^(cancel|close|dismiss)$, ^(sign|log) ?(in|out)(?! (of )?(all|every|other)), (proceed|go|continue) to checkout,
    (remove|clear|reset|apply) (all |this |the )?(filters?|search$|selection|formatting|format), ^next (page|day|week|month),
    add to (\\w+ )?(cart|basket|bag), ^allow (\\w+ )?(notifications|cookies),
    ^(send|purchase|order|payment|transfer|refund) (options|settings|history|details|status|policy|methods?|orders)`,
  zh: `^(查看|显示|隐藏|预览|展开|收起|编辑|复制|打印|下载|导出|如何|帮助|搜索|查询|筛选|刷新|已|待|未|不|暂不|返回),
    ^(取消|关闭|否)$, 加入购物车, 允许通知, 清(除|空)(筛选|搜索$|条件|格式), (记录|历史|方式|时间|说明|详情|明细|进度)$(?<!(删除|清空).*)`,
});

export const SEARCH = labelList({
  en: 'search, find, filter, query, keywords?, look ?up, sort, per page, ^q$',
  zh: '搜索, 搜尋, 查询, 查找, 筛选, 关键[字词], 排序, 每页',
  de: 'suchen?, filtern',
  fr: 'rechercher?, filtrer',
  es: 'buscar, filtrar',
  pt: 'pesquisar',
  it: 'cerca',
  ru: 'поиск, найти',
  ja: '検索',
  ko: '검색',
});

/** The whole label of a submit button that previews, pages or downloads. */
export const LOOKS = labelList({
  en: '^(show )?preview( \\w+)?$, ^(show|review) changes$, ^(next|previous|first|last) page$, ^(load|show) more$, ^(apply|clear|reset) filters?$, ^(export|download)(?!.*( and | to |\\d))',
  zh: '^(显示)?预览$, ^显示更改$, ^[上下]一页$, ^(导出|下载)$',
  de: '^vorschau( zeigen)?$, ^änderungen zeigen$, ^(nächste|vorherige) seite$',
  fr: '^(aperçu|prévisualiser)$',
  es: '^(vista previa|previsualizar)$',
});

/** The whole label of a button that leaves a form unsaved. */
export const BACK_OUT = labelList({
  en: '^(cancel|no|back|go back|previous)$',
  zh: '^(取消|否|返回|上一步)$',
  de: '^(abbrechen|zurück|nein)$',
  fr: '^(annuler|retour|non)$',
  es: '^(cancelar|volver)$',
  it: '^annulla$',
  ru: '^(отмена|нет)$',
  ja: '^キャンセル$',
  ko: '^취소$',
});

export const SIGN_IN = labelList({
  en: '(sign|log) ?(in|on), sessions?$, authenticate, sso',
  zh: '登录, 登入',
  de: 'anmelden, einloggen',
  fr: 'connexion, se connecter',
  es: 'iniciar sesión',
  ru: 'войти',
  ja: 'ログイン',
});

export const MESSAGE_BOX = labelList({
  en: 'message, msg, comment, reply, chat, tweet, post, compose, say something',
  zh: '消息, 訊息, 评论, 回复, 留言, 聊天, 私信, 说点什么',
  de: 'nachricht, kommentar',
  fr: 'commentaire',
  es: 'mensaje, comentario',
  pt: 'mensagem',
  ru: 'сообщение',
  ja: 'メッセージ',
  ko: '메시지',
});

export const CARD_FIELD = labelList({
  en: 'card (number|no), cardnumber, (credit|debit) card, cc (number|csc), cvv, cvc, payee',
  zh: '卡号, 卡號, 信用卡, 收款, 支付密码',
  de: 'kartennummer',
  fr: 'numéro de carte',
  es: 'número de tarjeta',
});

export const CREDENTIAL_FIELD = labelList({
  en: 'new (password|passphrase|pin|e ?mail), recovery (e ?mail|phone), ssh key, ((two|2) (factor|step)|2fa|mfa)(?!.* code)',
  zh: '新(密码|密碼|邮箱|手机), (两步|双重|二次)(验证|认证)(?!码)',
});

export const ACCESS_FIELD = labelList({
  en: 'role, permissions?, access, visibility, privileges?, admin, administrator, owner, public, can (edit|view), who can',
  zh: '角色, 可(编辑|查看), 权限, 權限, 管理员, 可见, 公开',
});

/** Words in the path of a form that changes permissions. */
export const ACCESS_PATH = labelList({ en: 'perms?, permissions?, acls?, roles?, grants?, collaborators, sharing' });

export const BIN = labelList({ en: 'trash, bin, recycle', zh: '回收站, 垃圾', de: 'papierkorb', fr: 'corbeille' });

export const PRICE = /\p{Sc} ?\d|\d ?(?:\p{Sc}|元|(?:usd|eur|gbp)\b)/u;
