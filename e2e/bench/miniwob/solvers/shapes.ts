import type { ElementLine, ModelRequest } from '../../../harness/request';
import { capture, click, type Solvers, submit } from '../../solver';

const COLORS = {
  red: '#ff0000',
  green: '#008000',
  blue: '#0000ff',
  aqua: '#00ffff',
  black: '#000000',
  magenta: '#ff00ff',
  yellow: '#ffff00',
};
const SHAPES = { rect: 'rectangle', circle: 'circle', polygon: 'triangle' };
const LARGE_FROM_PX = 17;

export const figures = (page: ModelRequest) => page.all(/<(rect|circle|polygon|text)\b/);
export const centre = ({ states }: ElementLine) => capture(states, /at=(\d+),(\d+)/).map(Number);

function kindOf({ tag, name }: ElementLine): string {
  return SHAPES[tag] ?? (/\d/.test(name) ? 'digit' : 'letter');
}

/** Whether a figure is, say, a "small red digit". */
export function fits(figure: ElementLine, description: string): boolean {
  const words = description.split(' ');
  const noun = words.pop();
  const size = Number(capture(figure.states, /size=\d+x(\d+)/)[0]) >= LARGE_FROM_PX ? 'large' : 'small';
  return (
    words.every((word) => word === size || figure.states.includes(`color=${COLORS[word]}`)) &&
    ['item', kindOf(figure), figure.tag === 'text' ? figure.name : 'shape'].includes(noun)
  );
}

// These go by colour, size and place, as a person does, and never by the ids that give an answer away.
export const shapes: Solvers = {
  *'click-shades'(page, task) {
    const channel = ['red', 'green', 'blue'].indexOf(capture(task, /shades of (\w+)/)[0]);
    const shades = page.all(/color=#/).filter(({ states }) => {
      const levels = capture(states, /#(..)(..)(..)/).map((hex) => Number.parseInt(hex, 16));
      return levels[channel] === Math.max(...levels);
    });
    yield [...shades.map(({ index }) => click(index)), submit(page)];
  },
  *'click-shape'(page, task) {
    yield click(figures(page).find((figure) => fits(figure, capture(task, /on a (.*)/)[0])).index);
  },
  *'count-shape'(page, task) {
    const count = figures(page).filter((figure) => fits(figure, capture(task, /many (.*)s are/)[0])).length;
    yield page.click(new RegExp(`<button>${count}<`));
  },
  *'identify-shape'(page) {
    yield page.click(new RegExp(`<button>${kindOf(figures(page)[0]).replace('digit', 'number')}`, 'i'));
  },
  *'grid-coordinate'(page, task) {
    const [x, y] = capture(task, /\((-?\d),(-?\d)\)/).map(Number);
    const byColumn = figures(page).toSorted((a, b) => centre(a)[0] - centre(b)[0] || centre(b)[1] - centre(a)[1]);
    yield click(byColumn[(x + 2) * 5 + y + 2].index);
  },
  *'ascending-numbers'(page) {
    // The first click hides the numbers behind squares.
    const places = ['2', '3', '4', '5'].map((number) => centre(page.all(number)[0]));
    page = yield page.click('1');
    for (const [x, y] of places) {
      const distance = (square: ElementLine) => Math.hypot(centre(square)[0] - x, centre(square)[1] - y);
      page = yield click(page.all(/<rect/).toSorted((a, b) => distance(a) - distance(b))[0].index);
    }
  },
};
