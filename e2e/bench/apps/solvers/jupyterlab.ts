import type { Matcher, ModelRequest } from '../../../harness/request';
import { literal } from '../../reading';
import { capture, keys, quoted, type Solvers, type Steps, type } from '../../solver';

/** The app and its kernel take many seconds to start on a busy machine. Growing waits do not count as repeats. */
function* waitFor(page: ModelRequest, isReady: (page: ModelRequest) => boolean): Steps<ModelRequest> {
  for (let seconds = 1; seconds <= 8 && !isReady(page); seconds++) page = yield { wait: { seconds } };
  return page;
}

function reach(page: ModelRequest, wanted: Matcher): Steps<ModelRequest> {
  return waitFor(page, (later) => later.has(wanted));
}

/** The file browser's entry, whose name may be its tooltip. */
const entry = (name: string): RegExp => new RegExp(`>(Name: )?${literal(name)}[ <]`);

export const jupyterlabSolvers: Solvers = {
  *'jupyterlab-add-cell'(page, task) {
    const [first, last] = capture(task, /from (\d+) to (\d+)/);
    page = yield* waitFor(page, (later) => later.has('Click to add a cell') && later.state.includes('Idle'));
    page = yield page.click('Click to add a cell');
    const code = `print("Sum:", sum(n * n for n in range(${first}, ${last} + 1)))`;
    page = yield [type(page.index(/role=textbox|editable/, -1), code), keys('Shift+Enter')];
    yield* waitFor(page, (later) => /Sum: \d+/.test(later.state));
    yield keys('Control+s');
    yield { wait: { seconds: 2 } };
  },

  *'jupyterlab-rename-file'(page, task) {
    const [folder] = capture(task, /In the (\S+) folder/);
    const [from, to] = quoted(task);
    page = yield* reach(page, entry(folder));
    page = yield { click_element: { index: page.index(entry(folder)), count: 2 } };
    page = yield* reach(page, entry(from));
    yield page.click(entry(from));
    const field = new RegExp(`<input.*value="${literal(from)}"`);
    page = yield* reach(yield keys('F2'), field);
    page = yield [page.type(field, to), keys('Enter')];
    yield* reach(page, entry(to));
  },
};
