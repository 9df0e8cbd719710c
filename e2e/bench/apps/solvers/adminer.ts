import type { Solvers } from '../../solver';

export const adminerSolvers: Solvers = {};

/** Why each of these solvers fails today. */
export const adminerFaults: Record<string, string> = {};
