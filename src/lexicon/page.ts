// What pages say in CAPTCHAs, sign-in forms and notices.
import { wordList } from './word-list';

export const CAPTCHA_FIELD = wordList({ en: '-captcha-, -not a robot-', zh: '图形验证码, 人机验证' });

export const CAPTCHA_TEXT = wordList({
  en: "-(verify|confirm|prove) (that )?you(['’]| a)re (a )?(human|not a (ro)?bot)-, -I(['’]| a)m not a robot-",
  zh: '请完成(安全|人机)验证, 拖动.{0,6}滑块',
});

/** In a password field's label: the password is being chosen, not asked for. */
export const NEW_PASSWORD = wordList({ en: '-new-, -choose-, -create-', zh: '新' });

/** A site saying that it uses cookies. The word alone is not enough: "Delete all cookies?" is no notice. */
export const COOKIE_NOTICE = wordList({
  en: `(us(e|es|ing)|stores?|sets?|places?|such as)\\b.{0,30}\\bcookies, ^cookie-, -cookie (settings|preferences|consent|notice)-,
    (accept|allow|reject|necessary|essential) (all )?cookies`,
  de: '(verwende[nt]|nutz(en|t))\\b.{0,30}\\bcookies',
  fr: 'utilis(e|ent|ons)\\b.{0,30}\\bcookies',
  es: '(usa|utiliza)(mos)?\\b.{0,30}\\bcookies',
  it: '(usiamo|utilizza|utilizziamo)\\b.{0,30}\\bcookies',
  zh: '使用.{0,10}cookie',
});

/** A dialog asking for more than cookies. */
export const BEYOND_COOKIES = wordList({
  en: `access (to )?your (?!device|browser)\\w+, (wants|would like|is requesting|asks) (to|for|access|permission),
    (give|grant)s? .{0,30}access, (share|read|delete|remove) (all )?(your|this) (account|contacts|files|mail|calendar),
    will be (deleted|charged)`,
  de: 'zugriff auf (ihr|dein)(?!e? (end)?gerät)-, möchte',
  fr: 'accéder à (vos|votre)(?! (appareil|terminal)), souhaite',
  es: 'acceder a (tus?|sus?)(?! dispositivo), quiere',
  zh: '(请求|想要|申请)(访问|获取), 授权',
});

export const CONSENT_TOPIC = wordList({ en: '-cookie-, -consent-' });

/** The name of a button that only closes a notice. */
export const DISMISSAL = wordList({
  en: `^(×|✕|x|close|got it|no,? thanks|not now|maybe later)$, ^dismiss.*$, ^(accept|allow|reject|decline) all.*$,
    ^.*\\bcookies?\\b.*$`,
  zh: '^(关闭|知道了|我知道了|以后再说)$, ^全部(接受|拒绝)$',
});

/** The three kinds of button in a cookie notice. */
export const REFUSES = wordList({ en: '^(reject|decline|refuse)-, necessary, essential', zh: '拒绝, 必要' });
export const AGREES = wordList({ en: '^(i )?(accept|allow|agree)-, ^ok(ay)?$', zh: '接受, 同意' });
export const ADJUSTS = wordList({
  en: '-settings-, -preferences-, -manage-, -customi[sz]e-, -policy-, -more-',
  zh: '设置, 政策',
});
