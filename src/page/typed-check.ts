import { fold, foldSeparators } from '../text/fold';

/** The numbers that a text such as "$1,250.00" or "1.250" may stand for. Empty if it is no amount. */
function amountsIn(text: string): number[] {
  const bare = text.replace(/^[^\d.,−-]+|[^\d.,]+$|[\s'’\p{Sc}]/gu, '').replace('−', '-');
  const read = (group: string, point: string): number[] =>
    new RegExp(`^-?(\\d*|\\d{1,3}(\\${group}\\d{2,3})*\\${group}\\d{3})(\\${point}\\d*)?$`).test(bare) &&
    /\d/.test(bare)
      ? [Number(bare.replaceAll(group, '').replace(point, '.'))]
      : [];
  return [...read(',', '.'), ...read('.', ',')];
}

export function isSubsequence(part: string, whole: string): boolean {
  let at = 0;
  for (let from = 0; from < whole.length; from++) if (whole[from] === part[at]) at++;
  return at === part.length;
}

/** Whether a field holds what was typed, however its mask has written it. `before` is what it held until then. */
export function holdsTyped(typed: string, held: string, before: string): boolean {
  if (fold(typed) === fold(held)) return true;
  const [wanted, has] = [foldSeparators(typed), foldSeparators(held)];
  // An emptied mask may show its pattern, or zeros.
  if (!wanted) return !typed.trim() && !/[\p{L}1-9]/u.test(has.replace(/[dmy]/g, ''));
  // The field has a country of its own.
  if (/^\+\d/.test(typed) && has.length >= 7 && wanted.endsWith(has) && wanted.length - has.length <= 3) return true;
  // Zeros before a longer number belong to a code.
  const [asked, shown] = /\p{L}|^0\d\d|\d\s+\d/u.test(typed) ? [[], []] : [amountsIn(typed), amountsIn(held)];
  if (asked.length > 0 && shown.length > 0 && !held.startsWith('+'))
    return asked.some((amount) => shown.includes(amount));
  return wanted === has || (held !== before && isSubsequence(wanted, has));
}
