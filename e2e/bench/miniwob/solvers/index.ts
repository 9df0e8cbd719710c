import { clicks } from './clicks';
import { dates } from './dates';
import { drag } from './drag';
import { drawings } from './drawings';
import { forms } from './forms';
import { inbox } from './inbox';
import { menus } from './menus';
import { scroll } from './scroll';
import { search } from './search';
import { selecting } from './selecting';
import { shapes } from './shapes';
import { text } from './text';
import { widgets } from './widgets';

export const KINDS = {
  clicks,
  forms,
  text,
  menus,
  widgets,
  shapes,
  dates,
  drag,
  scroll,
  inbox,
  search,
  selecting,
  drawings,
};
