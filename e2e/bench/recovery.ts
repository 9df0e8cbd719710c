import { setTimeout as after } from 'node:timers/promises';
import { startApp } from '../harness/app';
import { runWithKills } from '../harness/killed-run';
import { done } from '../harness/model';
import { table } from './report';

const KILLS = 200;
const KILLS_PER_RUN = 4;
const SLOW_REPLY_MS = 125_000;

/** Kills the worker at seeded points of runs with several submits, and counts what was lost or done twice. */
export async function recoverySection() {
  const app = await startApp();
  const total = { runs: 0, kills: 0, lost: 0, duplicates: 0, missing: 0, questions: 0 };
  try {
    for (let seed = 1; total.kills < KILLS; seed++) {
      const { report, booked, expected, killed, questions } = await runWithKills(
        app,
        seed,
        Math.min(KILLS_PER_RUN, KILLS - total.kills),
      );
      if (report.status !== 'done' || booked.join() !== expected.join())
        console.error(`Seed ${seed}: ${report.status} ${report.error ?? ''}; booked ${booked}`);
      total.runs++;
      total.kills += killed;
      total.questions += questions;
      total.lost += Number(report.status !== 'done');
      total.duplicates += booked.length - new Set(booked).size;
      total.missing += expected.filter((entry) => !booked.includes(entry)).length;
      await app.reset();
    }
  } finally {
    await app.close();
  }
  return table([
    ['Runs', 'Kills', 'Runs lost', 'Duplicate submits', 'Missing submits', 'Questions to the user'],
    Object.values(total),
  ]);
}

/** Nothing talks to the worker while it waits, so only its own heartbeat can keep the request alive. */
export async function slowModelSection() {
  const app = await startApp();
  try {
    const { status, requests } = await app.run(await app.open('<p>A page</p>'), () => after(SLOW_REPLY_MS, done()));
    return table([
      ['Seconds to first byte', 'Status', 'Requests'],
      [SLOW_REPLY_MS / 1000, status, requests.length],
    ]);
  } finally {
    await app.close();
  }
}
