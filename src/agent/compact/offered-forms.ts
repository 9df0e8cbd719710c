import { askUser } from '../../actions/ask-user';
import { done } from '../../actions/done';
import { goToUrl } from '../../actions/go-to-url';
import { handleDialog } from '../../actions/handle-dialog';
import { scrollDown, scrollUp } from '../../actions/scroll';
import { searchGoogle } from '../../actions/search-google';
import { canScroll } from '../../page/render';
import { sitesNamedIn } from '../../policy/named-sites';
import { failure } from '../../result';
import { z } from '../../zod';
import { fillForm, showsNewForm } from './fill-form';
import {
  clickOn,
  form,
  labelsOf,
  NOTHING_YET,
  needsValue,
  type ReplyForm,
  remark,
  type Situation,
  text,
  usable,
} from './form';
import { doubtAbout, isOnPage } from './grounding';
import { actionsIn, pressedOn, refusalBefore } from './history';
import type { Control } from './page';

/** Offered sooner, giving up is what a small model does on any page that lacks the answer. */
const ACTIONS_BEFORE_GIVING_UP = 3;
const NOT_ON_PAGE = 'The page does not say that, so the task is not done yet. Take the next step.';

/** Only what this page allows, so that a server which enforces the schema leaves the model few ways to go wrong. */
export function formsFor(situation: Situation): ReplyForm[] {
  const { page, turn } = situation;
  if (page.dialog) {
    const usage = '"accept":true or "accept":false, to answer the dialog';
    return [form({ accept: z.boolean() }, ({ accept }) => handleDialog.call({ accept }), usage)];
  }
  const fill = fillForm(situation);
  // Given the choice, a small model leaves the very form that it came for. If the task is not about it, it is asked again.
  if (fill && showsNewForm(situation)) return [fill];
  const taken = actionsIn(turn);
  const isStuck =
    !page.map || taken.length >= ACTIONS_BEFORE_GIVING_UP || taken.some(({ outcome }) => outcome !== 'ok');
  const forms = [
    answerForm(situation),
    fill,
    clickForm(situation),
    scrollForm(situation),
    (!page.map || sitesNamedIn(turn.task).length > 0) &&
      form({ go_to_url: text.min(1) }, ({ go_to_url: url }) => goToUrl.call({ url }), '"go_to_url":"<address>"'),
    !page.map &&
      form(
        { search_google: text.min(1) },
        ({ search_google: query }) => searchGoogle.call({ query }),
        '"search_google":"<words>"',
      ),
    page.map?.blocker === 'captcha' &&
      form(
        { ask_user: text.min(1) },
        ({ ask_user: question }) => askUser.call({ question }),
        '"ask_user":"<request>", to have the user solve the CAPTCHA',
      ),
  ].filter((offered) => offered !== false);
  const giveUp = form(
    { give_up: text.min(1) },
    ({ give_up: why }) => done.call({ text: why, success: false }),
    '"give_up":"<why>", if the task cannot be done',
  );
  return isStuck || forms.length === 0 ? [...forms, giveUp] : forms;
}

/** An answer that the page does not bear out is never reported as a success. */
function answerForm({ shown, turn }: Situation): ReplyForm | false {
  const refusal = refusalBefore(turn);
  // Asked again, a small model only copies some other line.
  if (refusal?.code === 'unfounded_answer') return false;
  return form({ found: remark, answer: text.min(1) }, ({ found, answer }) => {
    if (!isOnPage(found, shown, turn) || answer.toLowerCase().startsWith(NOTHING_YET))
      return failure('unfounded_answer', NOT_ON_PAGE);
    const doubt = doubtAbout(answer, found, shown, turn);
    if (doubt && (!refusal || refusal.code === 'unfounded_input')) return failure('invalid', doubt);
    return done.call({ text: answer, success: !doubt });
  });
}

function clickForm(situation: Situation): ReplyForm | false {
  const { turn, fingerprint } = situation;
  // The buttons of an unfilled form are reached through `fill`.
  const buttons = usable(situation, 'field').some(needsValue) ? [] : (['button'] as const);
  // The same click on a page that reads the same can only lead in a circle.
  const tried = pressedOn(turn, fingerprint);
  const controls = usable(situation, 'link', 'checkbox', 'dropdown', ...buttons).filter(
    ({ line }) => line.tag !== 'select' && !tried.includes(line.text),
  );
  return controls.length > 0 && form({ next: z.enum(labelsOf(controls)) }, ({ next }) => clickOn(controls, next));
}

function scrollForm(situation: Situation): ReplyForm | false {
  const { map } = situation.page;
  const regions = usable(situation, 'region');
  // An app that keeps its content in a box scrolls that, and not the page.
  const targets = {
    down: map && canScroll(map.below) ? {} : scrollable(regions, 'below'),
    up: map && canScroll(map.above) ? {} : scrollable(regions, 'above'),
  };
  const ways = (['down', 'up'] as const).filter((way) => targets[way]);
  const usage = `${ways.map((way) => `"scroll":"${way}"`).join(' or ')}, to see more of this page`;
  return (
    ways.length > 0 &&
    form(
      { scroll: z.enum(ways) },
      ({ scroll }) => (scroll === 'down' ? scrollDown : scrollUp).call(targets[scroll] ?? {}),
      usage,
    )
  );
}

function scrollable(regions: Control[], side: 'above' | 'below'): { index: number } | undefined {
  const region = regions.findLast(({ line }) => line.states[side] !== '0px');
  return region && { index: region.line.index };
}
