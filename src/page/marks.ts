import type { Box } from './snapshot';

export interface Mark {
  index: number;
  box: Box;
}

// Dark enough for white digits.
const COLOURS = ['#d93025', '#1a56db', '#137333', '#9334e6', '#b45309', '#0e7490'];
const LABEL_HEIGHT = 13;

/** Numbered outlines, the same on the page and on a screenshot. */
export function drawMarks(pen: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D, marks: Mark[]): void {
  const colourOf = (index: number): string => COLOURS[index % COLOURS.length] as string;
  pen.font = 'bold 11px sans-serif';
  for (const { index, box } of marks) {
    pen.strokeStyle = colourOf(index);
    pen.strokeRect(box.left - 0.5, box.top - 0.5, box.right - box.left + 1, box.bottom - box.top + 1);
  }
  for (const { index, box } of marks) {
    const width = String(index).length * 7 + 4;
    // Mostly outside the corner, where it hides least of a small control.
    const [x, y] = [Math.max(0, box.left - 4), Math.max(0, box.top - LABEL_HEIGHT + 3)];
    pen.fillStyle = colourOf(index);
    pen.fillRect(x, y, width, LABEL_HEIGHT);
    pen.fillStyle = '#fff';
    pen.fillText(String(index), x + 2, y + LABEL_HEIGHT - 3, width - 3);
  }
}
