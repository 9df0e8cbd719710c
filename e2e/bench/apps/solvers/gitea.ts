import type { Solvers } from '../../solver';

export const giteaSolvers: Solvers = {};

/** Why each of these solvers fails today. */
export const giteaFaults: Record<string, string> = {};
