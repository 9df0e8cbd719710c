import { CAPTCHA_FIELD, CAPTCHA_TEXT, NEW_PASSWORD } from '../lexicon/page';
import type { Line, PageMap } from './snapshot';

const CAPTCHA_FRAME =
  /recaptcha\/.*\/(anchor|bframe)|hcaptcha|challenges\.cloudflare|arkoselabs|funcaptcha|geetest|captcha/i;

function showsCaptcha(line: Line): boolean {
  // The invisible kind is only a badge, and asks for nothing.
  if (line.kind === 'frame')
    return CAPTCHA_FRAME.test(`${line.src} ${line.title}`) && !line.src.includes('size=invisible');
  if (line.kind === 'control' && (line.tag === 'input' || line.states.role === 'checkbox')) {
    return (
      !line.states.checked && !line.states.value && (CAPTCHA_FIELD.test(line.text) || CAPTCHA_TEXT.test(line.text))
    );
  }
  return line.text.length < 120 && CAPTCHA_TEXT.test(line.text);
}

/** What the page asks for that only a person can give. */
export function blockerOf(lines: Line[]): PageMap['blocker'] {
  if (lines.some(showsCaptcha)) return 'captcha';
  // Two password fields are for choosing one.
  const [password, another] = lines.filter((line) => line.kind === 'control' && line.states.type === 'password');
  const asked = password?.kind === 'control' && !another && !password.states.value && !NEW_PASSWORD.test(password.text);
  return asked ? 'login' : undefined;
}
