import type { ModelRequest } from '../../../harness/request';
import { actUntil, following, linesOf, literal, wordsOf } from '../../reading';
import { capture, click, edit, keys, quoted, type Solvers, type Steps } from '../../solver';

function* scrollTo(page: ModelRequest, name: string): Steps<ModelRequest> {
  return page.has(name) ? page : yield* actUntil({ scroll_down: {} }, name);
}

export const mediawikiSolvers: Solvers = {
  *'mediawiki-edit-long-page'(page, task) {
    const [title, old, replacement, reason] = quoted(task);
    yield* actUntil(page.click(title), />edit</);
    page = yield { scroll_to_text: { text: old } };
    // The nearest link above the sentence edits its section.
    const lines = linesOf(page);
    const above = lines
      .slice(
        0,
        lines.findIndex((line) => line.includes(old)),
      )
      .join('\n');
    const links = page.all(/>edit</).filter(({ index }) => above.includes(`[${index}]`));
    page = yield* actUntil(page.click(/>edit</, links.length - 1), 'Bold');
    page = yield edit(page.index(/<textarea/), replacement, old);
    page = yield* scrollTo(page, 'Save changes');
    yield* actUntil([page.type(/<input.*Summary/, reason), page.click('Save changes')], />edit</);
  },

  *'mediawiki-undo-old-edit'(page, task) {
    const [vandal, title] = quoted(task);
    page = yield* actUntil(page.click(title), />edit</);
    page = yield* actUntil(page.click('View history'), 'undo');
    const [undo] = following(page, new RegExp(`>${literal(vandal)}<`), />undo</);
    page = yield* actUntil(click(undo.index), /<textarea/);
    page = yield* scrollTo(page, 'Save changes');
    yield* actUntil(page.click('Save changes'), />edit</);
  },

  *'mediawiki-answer-blog-comment'(page, task) {
    const [asker, blog] = capture(task, /^(.*) asked a question .* at (\S+)\. /);
    page = yield* actUntil(page.click('Plot fees'), />edit</);
    const [fee] = capture(wordsOf(page), /Half plot.*(£\d+)/);
    const [deposit] = capture(wordsOf(page), /for a key is (£\d+)/);
    page = yield* actUntil({ open_tab: { url: blog } }, /<a>Comments/);
    page = yield* actUntil(page.click(/<a>Comments/), 'Search Comments:');
    page = yield* actUntil([page.type('Search Comments:', asker), keys('Enter')], 'Select comment');
    page = yield* actUntil({ hover: { index: page.index('Select comment') } }, 'Reply to this comment');
    page = yield* actUntil(page.click('Reply to this comment'), /<textarea/);
    const reply = `A half plot costs ${fee} a year, and the key deposit is ${deposit}.`;
    yield* actUntil([page.type(/<textarea/, reply), page.click('Reply')], />nora@/);
  },

  *'mediawiki-de-move-page'(page, task) {
    const [from, to, reason] = [...task.matchAll(/„(.*?)“/g)].map(([, text]) => text);
    page = yield* actUntil(page.click(from), 'Diskussion');
    if (!page.has('Verschieben')) page = yield* actUntil(page.click(/Weitere/), 'Verschieben');
    page = yield* actUntil(page.click('Verschieben'), 'Seite verschieben');
    page = yield page.type(new RegExp(`<input type=text.* value="${literal(from)}"`), to);
    page = yield page.type(/<input.*Grund/, reason);
    yield* actUntil(page.click('Seite verschieben'), to);
  },
};
