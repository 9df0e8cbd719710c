import { z } from 'zod';

// zod compiles parsers with `new Function`, which the extension's CSP forbids. Every schema imports `z` from here.
z.config({ jitless: true });

export { z };
