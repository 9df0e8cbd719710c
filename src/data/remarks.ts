import { type Notice, notice } from '../notice';
import type { Remark } from './sheet';

const SHOWN_OF_A_KIND = 3;

/** Its size does not grow with the rows. */
export function remarkNotices(remarks: Remark[]): Notice[] {
  return [...new Set(remarks.map(({ kind }) => kind))].flatMap((kind) => {
    const alike = remarks.filter((remark) => remark.kind === kind);
    const count = alike.length - SHOWN_OF_A_KIND;
    return [
      ...alike.slice(0, SHOWN_OF_A_KIND).map(({ line, text }) => notice(`table_remark_${kind}`, { line, text })),
      ...(count > 0 ? [notice('table_more_remarks', { count })] : []),
    ];
  });
}
