import type { Behaviour, DeclaredRequest } from '../page/behaviour';
import { COMMAND_PARAMETER, isRequestToken } from '../page/request-token';
import { isInStrip, reveals } from './reveals';
import { isField } from './roles';
import { attributeOf, closest, matches } from './tree';

const WRITE = /^(?:post|put|patch|delete)$/i;
/** Rails, Turbo, Unpoly and their like. */
const METHOD_ATTRIBUTE = /^(?:data|up)-(?:(?:turbo|ajax|http|request|remote)-)?(?:method|verb)$/;
/** htmx and its like, whose attribute names the method and holds the address. */
const REQUEST_ATTRIBUTE = /^(?:data-)?(?:hx|ic)-(post|put|patch|delete)(?:-to|-from)?$/;
const PRESS_HANDLER = /^(?:on|@|x-on:|data-on[-:])(?:click|mousedown|mouseup)/;
const CHANGE_HANDLER = /^(?:on|@|x-on:|data-on[-:])(?:change|input)/;
const SUBMIT_HANDLER = /^(?:on|@|x-on:|data-on[-:])submit/;
const SENDS =
  /(?:(?:method|type)['"]?\s*:\s*|\.open\(\s*)['"`](post|put|patch|delete)['"`]|(?:@|(?:\$|jquery|axios|http|api)\.)(post|put|patch|delete)\(/i;
/** These post without writing, or ask first, so their handlers are left to the requests and dialogs that they cause. */
const PROVES_NOTHING =
  /graphql|query|search|analytic|track|collect|beacon|metric|telemetry|event['"s]|\blogs?\b|ping|poll|autosave|draft|confirm\(/i;
const SUBMITS = /submit(?:_?form)?\w*\(|postback/i;
const OWN_FORM = /(?<![\w#'"-])form\b|closest\(['"]form/;
const OPTION = '[role=option],[role=menuitemradio],[data-value]:not(button,input,[role=tab])';
const AUTO_SUBMIT =
  '[class*=autosubmit i],[class*=auto-submit],[data-autosubmit],[data-auto-submit],[data-action*="change->"][data-action*=submit i]';

function attributesOf(element: Element): Attr[] {
  // A form's fields shadow its properties.
  return [...Reflect.get(Element.prototype, 'attributes', element)];
}

function scriptOf(element: Element, handler: RegExp): string {
  const scripts = attributesOf(element).filter(
    ({ name, value }) => handler.test(name) || (name === 'href' && /^\s*javascript:/i.test(value)),
  );
  return scripts.map(({ value }) => value).join(';');
}

function requestOf(element: Element, script: string): DeclaredRequest {
  const sent = PROVES_NOTHING.test(script) ? undefined : SENDS.exec(script)?.slice(1).find(Boolean);
  let method: string | undefined;
  let url = attributeOf(element, 'data-url') ?? attributeOf(element, 'data-href');
  for (const { name, value } of attributesOf(element)) {
    const named = REQUEST_ATTRIBUTE.exec(name)?.[1];
    if (named) [method, url] = [named, value];
    else if (METHOD_ATTRIBUTE.test(name) && WRITE.test(value)) method = value;
  }
  return {
    method: (method ?? sent)?.toLowerCase(),
    inHandler: (!method && sent !== undefined) || undefined,
    url: url ? URL.parse(url, document.baseURI)?.href.slice(0, 4000) : undefined,
  };
}

function defaultRequestOf(button: Element): DeclaredRequest {
  const { method, url } = requestOf(button, scriptOf(button, PRESS_HANDLER));
  const action = attributeOf(button, 'formaction');
  return {
    method: method ?? (matches(button, '[formmethod=post i]') ? 'post' : undefined),
    url: url ?? (action ? URL.parse(action, document.baseURI)?.href : undefined),
  };
}

function formBehaviourOf(form: HTMLFormElement): Behaviour['form'] {
  const members: Element[] = [...Reflect.get(HTMLFormElement.prototype, 'elements', form)];
  const hidden = members.filter((member): member is HTMLInputElement => matches(member, 'input[type=hidden]'));
  const commands = hidden
    .filter(({ name, value }) => COMMAND_PARAMETER.test(name) && /^[a-z_. -]{1,40}$/i.test(value))
    .slice(0, 4);
  const override = commands.find(({ name, value }) => name === '_method' && WRITE.test(value));
  const buttons = members.filter((member) => /^(?:submit|image)$/.test((member as HTMLInputElement).type));
  const hints = members.flatMap((member) => attributeOf(member, 'autocomplete')?.toLowerCase().split(' ') ?? []);
  return {
    method: override?.value.toLowerCase() ?? requestOf(form, scriptOf(form, SUBMIT_HANDLER)).method,
    hasToken: hidden.some(({ name, value }) => isRequestToken(name, value)),
    commands: commands.map(({ value }) => value),
    hints: [...new Set(hints)].filter((hint) => /^(?:username|new-password|cc-number)$/.test(hint)),
    submitButtons: buttons.length,
    button: buttons[0] && defaultRequestOf(buttons[0]),
  };
}

function submitsOnChange(field: Element, form: Element): boolean {
  const trigger = attributeOf(form, 'hx-trigger') ?? attributeOf(form, 'data-hx-trigger') ?? '';
  const script = scriptOf(form, CHANGE_HANDLER);
  return matches(field, AUTO_SUBMIT) || /change|input/.test(trigger) || SUBMITS.test(script);
}

/** `alone` is false when many controls are described, which leaves out what takes a look at a whole form. */
export function behaviourOf(element: Element, alone: boolean): Behaviour | undefined {
  const owner = (element as HTMLInputElement).form ?? closest(element, 'form');
  const form = owner instanceof HTMLFormElement ? owner : undefined;
  const changes = isField(element);
  const isTicked = matches(element, '[type=checkbox],[type=radio]');
  const script = [changes && CHANGE_HANDLER, (!changes || isTicked) && PRESS_HANDLER]
    .map((handler) => (handler ? scriptOf(element, handler) : ''))
    .join(';');
  const { method, ...request } = requestOf(element, script);
  const submitsOwn = SUBMITS.test(script) && form && (changes || OWN_FORM.test(script));
  const behaviour: Behaviour = {
    // The method of a form that only the script can find is not known, and is taken for the usual one.
    method: method ?? (/\.(?:request)?submit\(|postback/i.test(script) && !submitsOwn ? 'post' : undefined),
    ...request,
    submits: submitsOwn || (form && changes && submitsOnChange(element, form)) || undefined,
    reveals: reveals(element) || undefined,
    inStrip: isInStrip(element) || undefined,
    inToolbar: (alone && closest(element, '[role=toolbar]') !== undefined) || undefined,
    isOption: (alone && matches(element, OPTION)) || undefined,
    form: alone && form ? formBehaviourOf(form) : undefined,
  };
  return Object.values(behaviour).some(Boolean) ? behaviour : undefined;
}
