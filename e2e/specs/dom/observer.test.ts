import { describe, expect, test } from 'vitest';
import { useDom } from './use-dom';

const show = useDom();
const IN_SHADOW = `<div id=host></div><script>host.attachShadow({ mode: 'open' }).innerHTML = '<p>Loading</p>'</script>`;

describe('an element is restless', () => {
  /** Changes `t` at each of the times, on a stand-in clock. `begin` and `end` are those of an action. */
  async function after(steps: (number | 'begin' | 'end')[], askedAt: number) {
    const page = await show('<p id=t></p>');
    return page.evaluate(
      (steps, askedAt) => {
        run.standBy();
        for (const step of steps) {
          if (step === 'begin') run.observer.beginAction();
          else if (step === 'end') run.observer.endAction();
          else {
            performance.now = () => step;
            t.textContent = step;
            run.observer.flush();
          }
        }
        performance.now = () => askedAt;
        const seen = [dom.restlessUntil(run.observer.rhythmOf(t)) > askedAt, run.observer.changesUnprompted(t)];
        Reflect.deleteProperty(performance, 'now');
        return seen;
      },
      steps,
      askedAt,
    );
  }

  test.each([
    ['not after two changes', [0, 1000], 1100, false, false],
    ['not after one burst', [0, 10, 20, 30], 50, false, false],
    ['after three ticks of a clock', [0, 1000, 2000], 2100, true, true],
    ['on through an action', [0, 1000, 2000, 'begin', 3000], 3100, true, true],
    ['not once it has stopped', [0, 1000, 2000], 6000, false, false],
    ['not when each change follows an action', ['begin', 0, 'begin', 500, 'begin', 1000], 1100, false, false],
    ["while an action animates it, yet that is the action's effect", ['begin', 0, 400, 800], 850, true, false],
    ["in an animation that outlasts an action, yet the next one's effects count", [0, 100, 200], 250, true, false],
    ["when it rotates slowly, yet an action's effects on it count", [0, 5000, 10_000], 10_100, true, false],
  ])('%s', async (_, steps, askedAt, restless, unprompted) => {
    expect(await after(steps, askedAt)).toEqual([restless, unprompted]);
  });
});

describe('a snapshot', () => {
  test.each([
    ['goes stale on new text', '<p id=t>Loading</p>', `t.textContent = 'Done'`, true],
    ['goes stale on new text in a shadow root', IN_SHADOW, `host.shadowRoot.firstChild.textContent = 'Done'`, true],
    ['goes stale on a revealed control', '<button id=t hidden>Go</button>', 't.hidden = false', true],
    [
      'goes stale on text that a script fades in',
      '<p id=t></p>',
      `t.textContent = 'Done'; t.animate({ opacity: [0, 1] }, { delay: 100, duration: 50, fill: 'both' })`,
      true,
    ],
    ['holds when a time changes', '<p id=t>12:00:59</p>', `t.textContent = '12:01:00'`, false],
    ['holds when a carousel turns', '<div class=carousel><p id=t>Sale</p></div>', `t.textContent = 'New'`, false],
    ['holds when text goes', '<p id=t>Saving</p>', 't.remove()', false],
    ['holds when text comes off screen', '<p id=t style="margin-top:3000px">a</p>', `t.textContent = 'Done'`, false],
  ])('%s', async (_, html, change, stale) => {
    const page = await show(html);
    const wait = `run.awaitNewContent(${stale ? 10_000 : 1})`;
    expect(await page.evaluate(`run.map(); { const stale = ${wait}; ${change}; stale }`)).toBe(stale);
  });
});

describe("an action's report", () => {
  async function reportOn(html: string, change: string) {
    const page = await show(html);
    return page.evaluate(`(async () => { run.map(); run.watch(false); ${change}; return run.reportChanges() })()`);
  }
  const toast = (style: string) =>
    `document.body.insertAdjacentHTML('beforeend', '<p id=toast role=alert style="${style}">Saved</p>')`;

  test.each([
    ['counts new text', '<p id=t>a</p>', `t.textContent = 'b'`, true],
    ['counts new text in a shadow root', IN_SHADOW, `host.shadowRoot.firstChild.textContent = 'Done'`, true],
    ['ignores an attribute that is set to what it was', '<p id=t class=a>a</p>', `t.className = 'a'`, false],
    ['ignores a new style element', '<p>a</p>', `document.head.append(document.createElement('style'))`, false],
    [
      "ignores Tabhand's own highlights",
      '<button>Go</button>',
      'run.controls(); run.spotlight(1); await new Promise(requestAnimationFrame)',
      false,
    ],
  ])('%s', async (_, html, change, changed) => {
    expect((await reportOn(html, change)).changed).toBe(changed);
  });

  test.each([
    ['has a toast', toast(''), ['Saved']],
    ['has a toast that has gone', `${toast('')}; await null; toast.remove()`, ['Saved']],
    [
      'has a toast that faded in and has gone',
      `${toast('opacity:0')}; await null; toast.style.opacity = 1; await null; toast.remove()`,
      ['Saved'],
    ],
    [
      'has a toast that a script slid in',
      `${toast('position:fixed;top:0')}; await toast.animate({ top: ['-99px', '0'] }, 50).finished`,
      ['Saved'],
    ],
    ['has no transparent toast', toast('opacity:0'), []],
    ['has no toast in white on white', toast('color:#fff'), []],
    ['has no toast for screen readers', toast('position:absolute;clip:rect(0 0 0 0)'), []],
  ])('%s', async (_, change, toasts) => {
    expect((await reportOn('<p>Form</p>', change)).toasts).toEqual(toasts);
  });
});

describe('nothing keeps running', () => {
  /** The listeners on the window and the document, and the calls of mutation observers on a change. */
  async function leftBy(script: string) {
    const page = await show(`<button>Go</button>${IN_SHADOW}`);
    await page.evaluate(`{
      const Native = MutationObserver;
      window.calls = 0;
      window.MutationObserver = class extends Native { constructor(take) { super((records) => { calls++; take(records) }) } };
      run = dom.startRun();
      window.MutationObserver = Native;
    }`);
    await page.evaluate(`(async () => { ${script} })()`);
    const session = await page.createCDPSession();
    return async () => {
      await page.evaluate(`calls = 0; document.body.append('a'); host.shadowRoot.append('b')`);
      const { result } = await session.send('Runtime.evaluate', {
        expression:
          '[window, document, navigation, host.shadowRoot].flatMap((at) => Object.keys(getEventListeners(at))).length',
        includeCommandLineAPI: true,
      });
      return { listens: result.value > 0, calls: await page.evaluate('calls') };
    };
  }
  const WORK = `run.standBy(); run.controls(); run.awaitNewContent(9999); await run.checkTarget(1, 'click')`;

  test.each([
    ['before a run reads the page', '', { listens: false, calls: 0 }],
    ['but one observer during a run', WORK, { listens: true, calls: 1 }],
    ['after a run', `${WORK}; run.stop()`, { listens: false, calls: 0 }],
    [
      'after a search in a frame that was never read',
      `run.scrollToText('a'); run.stopActing()`,
      { listens: false, calls: 0 },
    ],
  ])('%s', async (_, script, left) => {
    // A lifted interceptor stays a moment, for input that is still on its way.
    await expect.poll(await leftBy(script)).toEqual(left);
  });
});
