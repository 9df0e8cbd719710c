import type { Solvers } from '../../solver';

export const roundcubeSolvers: Solvers = {};

/** Why each of these solvers fails today. */
export const roundcubeFaults: Record<string, string> = {};
