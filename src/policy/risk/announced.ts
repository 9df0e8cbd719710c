// A button with an unusual verb often comes after a sentence that says what it will do.
import type { ElementInfo } from '../../page/element-info';
import { fold, phrases } from './fold';
import type { RiskKind } from './kinds';
import { type Lexicon, lookUp, PRICE } from './vocabulary';

/** Verbs that carry something out, as opposed to those that choose or adjust. */
const CARRIES_OUT = phrases(
  '^(yes|ok|okay|i agree|agree|looks good|accept|decline|reject|deny|confirm|complete|finish|finali[sz]e|submit|execute|process|proceed$|continue$)',
  '^(run|start|launch|create|activate|reactivate|enable|disable|turn (on|off)|request|enroll?|join|register|subscribe|sign|file|issue|release)',
  '^(switch|upgrade|downgrade|extend|get|claim|redeem|convert|exchange|move|hire|offer|order|book|reserve|schedule|reschedule|invite|share)',
  '^(close|end|stop|cancel|leave|reset|restore|revert|roll ?back|replace|merge|make|mark|clear|empty|save|update|apply) \\w+',
  '^(立即|马上|一键|确认|确定|同意|接受|拒绝|驳回|通过|提交|完成|开始|开通|申请|报名|预约|升级|发起|创建|启用|停用|禁用|重置|恢复|结束)',
);

const WARNINGS: Lexicon = [
  [
    'pay',
    phrases(
      '(will|ll|to) (be )?(charge|debit|bill|deduct)(d|ed)?, (is|are) (charged|debited|billed), billing (starts|begins), one click',
      '扣款, 扣费, 扣除, 免密, 打款, 原路退',
    ),
  ],
  [
    'delete',
    phrases(
      '(cannot|cant|can not) be (undone|recovered|restored|reversed), irreversible, permanently, for good',
      '(will be|is|are) (deleted|removed|erased|lost|overwritten|replaced|cancell?ed), (不可|无法)(恢复|撤销|撤回|找回), 将被?(删除|清除|覆盖)',
    ),
  ],
  [
    'send',
    phrases(
      '(will be|is|are|gets?) (sent|e ?mailed|texted|notified|told), goes out, (will|ll) (e ?mail|notify|text|send)',
      '(will )?(receives?|gets?) (an?|this|the) (\\w+ )?(e ?mail|notification|message|text|invitation|invite), (将|会|自动)(通知|发送|收到), 审批人',
    ),
  ],
  ['post', phrases('(will be|becomes?) (published|posted|public|visible to), goes live, 将公开, 所有人可见')],
  ['permissions', phrases('(will )?(have|gets?|gains?|loses?) (\\w+ )?access, will be able to, 将(获得|失去)')],
  ['credentials', phrases('stops? working, will be (signed|logged) out, 将无法(登录|访问), 立即失效, 将失效')],
];

/** Beside a price, these make it one that is about to be paid. */
const BILL = phrases(
  'total, amount, due, pay, paid, visa, mastercard, amex, paypal, card, bill, account ending, 合计, 总计, 金额, 应付, 实付, 支付, 余额',
);

const BARE_PRICE = /^\p{Sc} ?[\d ]+$/u;

/** What the words before a button say that it will do. */
export function announcedRisk(
  { role, context: { lead = '' }, form }: ElementInfo,
  label: string,
): RiskKind | undefined {
  if (role !== 'button') return undefined;
  // Beside a field for an amount, a price only fills that in.
  if (BARE_PRICE.test(label))
    return form?.fields.some(({ type }) => type === 'text' || type === 'number') ? undefined : 'pay';
  if (!CARRIES_OUT.test(label)) return undefined;
  if (PRICE.test(label)) return 'pay';
  const said = fold(lead);
  return lookUp(WARNINGS, said) ?? (PRICE.test(said) && BILL.test(said) ? 'pay' : undefined);
}
