import type { Point } from '../../../../src/page/browser';
import type { ModelRequest } from '../../../harness/request';
import { capture, type Solvers, submit } from '../../solver';
import { pixelsOf } from '../screenshot';
import { centre, figures, fits } from './shapes';

const SCREENSHOT = { screenshot: {} };
/** No shape is as wide as a box. */
const EDGE_PX = 60;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** The middle of each black box, from left to right. */
function boxesIn(page: ModelRequest): Point[] {
  const black = pixelsOf(page, [20, 20, 20]);
  const keys = new Set(black.map(({ x, y }) => `${x},${y}`));
  const runOf = ({ x, y }: Point): number => (keys.has(`${x},${y}`) ? 1 + runOf({ x: x + 1, y }) : 0);
  const starts = black.filter(({ x, y }) => !keys.has(`${x - 1},${y}`) && runOf({ x, y }) > EDGE_PX);
  const edges = starts.map((start) => ({ x: start.x + runOf(start) / 2, y: start.y }));
  // The number on a shape may break one of the two edges, so go by the sides too.
  const sides = (edge: Point) =>
    black.filter(({ x, y }) => Math.abs(y - edge.y) === 15 && Math.abs(Math.abs(x - edge.x) - 37) < 5);
  const middles = edges.map((edge) => {
    const below = sides(edge).filter(({ y }) => y > edge.y).length;
    return { x: edge.x, y: edge.y + (below * 2 > sides(edge).length ? 24 : -24) };
  });
  return middles
    .filter((box, at) => middles.findIndex((other) => distance(box, other) < 30) === at)
    .toSorted((a, b) => a.x - b.x);
}

// What matters in these is a drawing that has no index, so they take a screenshot.
export const drawings: Solvers = {
  *'draw-line'(page, task) {
    page = yield SCREENSHOT;
    const purple = pixelsOf(page, [128, 0, 128]);
    const around = (pixel: Point) => purple.filter((other) => distance(pixel, other) < 4).length;
    const [dot] = purple.toSorted((a, b) => around(b) - around(a));
    const [across, down] = task.includes('horizontal') ? [1, 0] : [0, 1];
    yield [
      { drag_drop: { x: dot.x - 8 * across, y: dot.y - 8 * down, dx: 100 * across, dy: 100 * down } },
      submit(page),
    ];
  },
  *'drag-shapes drag-shapes-2'(page, task) {
    page = yield SCREENSHOT;
    const [first, second] = boxesIn(page);
    const [wanted] = capture(task, /Drag all (.*?)s into/);
    const drags = figures(page).flatMap((figure) => {
      const box = fits(figure, wanted) ? first : second;
      const [x, y] = centre(figure);
      return box ? { drag_drop: { index: figure.index, dx: box.x - x, dy: box.y - y } } : [];
    });
    yield [...drags, submit(page)];
  },
};
