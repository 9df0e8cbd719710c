import type { Solvers } from '../../solver';

export const jupyterlabSolvers: Solvers = {};

/** Why each of these solvers fails today. */
export const jupyterlabFaults: Record<string, string> = {};
