import { type ActionCall, type Extraction, isCallOf } from '../actions/action';
import { goToUrl } from '../actions/go-to-url';
import { openTab } from '../actions/open-tab';
import { pickPart } from '../actions/pick-part';
import { wait } from '../actions/wait';
import { listFiles } from '../agent/file-list';
import { noteShown } from '../agent/note-shown';
import { lines, pageHeading } from '../agent/prompt';
import { takeScreenshot } from '../agent/screenshot';
import type { Settings } from '../agent/settings';
import { renderSnapshot } from '../page/render';
import type { PageDocument, Snapshot } from '../page/snapshot';
import { failure, ok, type Result } from '../result';
import { NO_THOUGHTS } from '../run/events';
import type { Driver, ModelServices } from '../run/run';
import type { Session } from '../run/session';
import { blockQuote } from '../text';
import { splitAtLines } from '../text/parts';
import { BLANK_PAGE } from '../url';
import type { PageState, Turns } from './turns';

const PART_LENGTH = 20_000;
const LATE_WRITE =
  'The page sent a request after your last action, and it was held for the user. It has gone out only if the wait below succeeds.';

/** An MCP client as a driver. The session's log must hold `agentState`. */
export function clientDriver(session: Session, turns: Turns, settings: () => Settings): Driver {
  const services: ModelServices = {
    extract: async (_goal, document, part) => partOf(document, part, session),
    acceptsImages: async () => true,
  };

  async function stateOf(page: Snapshot, signal: AbortSignal): Promise<PageState> {
    const map = session.policy.vault.redact(renderSnapshot(page));
    const { screenshot, note } = await takeScreenshot(session, services, { page, pageText: map }, signal);
    const files = (await listFiles(session)).map(({ text }) => text);
    await noteShown(session, page);
    return { text: lines('# Current state', pageHeading(settings(), page, files, note), map), screenshot };
  }

  function decide(actions: ActionCall[]): undefined {
    turns.isAbandoned = false;
    session.log.record({ type: 'decided', thoughts: NO_THOUGHTS, actions });
  }

  return {
    services,
    review: () => {},
    whyStop: () => (turns.isAbandoned ? 'your call had timed out' : undefined),
    async decide(signal) {
      for (;;) {
        const page = await session.observe(signal);
        const state = await stateOf(page, signal);
        // The gate asks about a write that was stopped between actions at the next one, which a client may never send.
        if (session.run.requests.unasked().length && !session.run.browser.openDialog()) {
          session.log.record({ type: 'model_told', text: LATE_WRITE });
          return decide([wait.call({ seconds: 0 })]);
        }
        const actions = await session.run.clock.measure('modelMs', () => turns.wait(state, signal));
        signal.throwIfAborted();
        if (actions.length) return decide(usingBlankTab(actions, page));
      }
    },
  };
}

/** A client's run begins in an empty tab, which its first address fills. */
function usingBlankTab(actions: ActionCall[], { tabs, current }: Snapshot): ActionCall[] {
  const [first, ...rest] = actions;
  const isBlank = tabs.length === 1 && current.url === BLANK_PAGE;
  return isBlank && isCallOf(openTab, first) ? [goToUrl.call(first.params), ...rest] : actions;
}

/** The client is a model itself, so it gets the text to read. */
function partOf({ text, url }: PageDocument, part: number, { policy }: Session): Result<Extraction> {
  const parts = splitAtLines(policy.vault.redact(text).trim(), () => PART_LENGTH);
  if (!parts.length) return failure('not_found', 'The page has no text to read.');
  const picked = pickPart(parts, part, 'page');
  if (!picked.ok) return picked;
  const { text: shown, unread } = picked.value;
  const message = `the page's text, part ${part} of ${parts.length}:\n${blockQuote(shown)}${unread}`;
  return ok({ message, pageTexts: [shown], sources: [{ url, text: shown }] });
}

/** Opens the address that a client gave with a task, through the gate, before `driver` takes over. */
export function startingAt(url: string, session: Session, driver: Driver): Driver {
  return {
    ...driver,
    async decide(signal, lastAction) {
      if (session.log.state.lastReplied) return driver.decide(signal, lastAction);
      await session.observe(signal);
      const thoughts = { ...NO_THOUGHTS, nextGoal: url };
      session.log.record({ type: 'decided', thoughts, actions: [goToUrl.call({ url })] });
      return undefined;
    },
  };
}
