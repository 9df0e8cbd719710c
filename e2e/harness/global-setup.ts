import { execa } from 'execa';
import { build } from 'vite';
import { findBrowser } from '../../scripts/setup/find-browser';

/** Tests run against what users install, so it is built anew, and as for a release. */
export default async function setUp() {
  const testEnvironment = process.env.NODE_ENV;
  process.env.NODE_ENV = 'production';
  await Promise.all([build({ logLevel: 'warn' }), execa('npm', ['run', 'prepare']), findBrowser()]);
  process.env.NODE_ENV = testEnvironment;
}
