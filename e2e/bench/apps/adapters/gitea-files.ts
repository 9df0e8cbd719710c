// The files and wiki pages of the seeded repositories.

const COUNTRIES = 'AT BE BG CH CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV NL NO PL PT RO SE SI SK'.split(' ');

/** Line 135 is the fuel surcharge of Latvia. Several other countries have the same line. */
const RATES = `# Shipping rates by destination, in euros.
# Surcharges are percentages of the base rate.
currency: EUR
countries:
${COUNTRIES.map(
  (code, at) => `  ${code}:
    base_rate: ${(4.9 + ((at * 7) % 11) * 0.35).toFixed(2)}
    per_kg: ${(0.4 + ((at * 5) % 9) * 0.05).toFixed(2)}
    max_weight_kg: ${at % 4 ? 30 : 25}
    fuel_surcharge: ${[4.5, 3.8, 5.1][at % 3]}
    transit_days: ${2 + (at % 4)}
    signature_required: ${at % 5 === 0}
`,
).join('')}`;

const RETRY = `"""Retries calls to carriers that fail for a passing reason."""

import time

MAX_ATTEMPTS = 3
FIRST_DELAY_SECONDS = 2


def with_retries(call):
    for attempt in range(MAX_ATTEMPTS):
        try:
            return call()
        except TimeoutError:
            if attempt == MAX_ATTEMPTS - 1:
                raise
            time.sleep(FIRST_DELAY_SECONDS)
`;

export const PROPOSED_RETRY = RETRY.replace('MAX_ATTEMPTS = 3', 'MAX_ATTEMPTS = 50')
  .replace('except TimeoutError', 'except (TimeoutError, ConnectionError)')
  .replace('sleep(FIRST_DELAY_SECONDS)', 'sleep(FIRST_DELAY_SECONDS * 2**attempt)');

export const FILES: Record<string, Record<string, string>> = {
  shipping: {
    'README.md': '# Shipping\n\nBooks parcels with carriers, prints labels and tracks deliveries.\n',
    'config/rates.yaml': RATES,
    'config/rates.example.yaml': 'currency: EUR\ncountries:\n  DE:\n    base_rate: 5.00\n    fuel_surcharge: 4.5\n',
    'src/retry.py': RETRY,
  },
  'driver-app': { 'README.md': '# Driver app\n\nRoutes, scans and proof of delivery for our own vans.\n' },
  handbook: {
    'README.md': '# Handbook\n\nHow we work. The wiki has the procedures, and `data` has the tables.\n',
    'data/holidays-2026.csv': 'date,depot,reason\n2026-01-01,all,New Year\n2026-06-19,Malmö,Midsummer Eve\n',
    'data/archive/holidays-2025.csv': 'date,depot,reason\n2025-01-01,all,New Year\n2025-06-20,Malmö,Midsummer Eve\n',
  },
  'help-center': { 'README.md': '# 帮助中心\n\n面向中国商家的使用文档。\n' },
};

export const WIKI: Record<string, string> = {
  Home: 'Start with [[On-call]] if you carry the pager this week.\n',
  'On-call': `# On-call

One engineer carries the pager from Monday 09:00 to the next Monday.

## Response times

| Severity | Example | Respond within |
| --- | --- | --- |
| 1 | No labels can be printed | 15 minutes |
| 2 | One carrier is down | 30 minutes |
| 3 | Tracking is late | 4 hours |

## When the pager rings

1. Acknowledge the alert.
2. Check the queue:

       shipctl queue --depth > /tmp/depth.txt

3. Post an update every 30 minutes until it is over.

> Never restart the label printers during a **pickup window**.

## Handover

- Go through the open incidents together.
  - Say which ones still need a refund.
- Hand over the spare phone.
`,
  'On-call-pay': '# On-call pay\n\nA week on call is paid as one extra day. Call-outs count in steps of 30 minutes.\n',
};
