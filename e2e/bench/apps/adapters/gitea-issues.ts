// The issues of the seeded repositories. Each list is in the order of the issues' numbers.

export interface SeedIssue {
  title: string;
  body: string;
  labels: string[];
  milestone?: string;
  assignee?: string;
  closed?: boolean;
  comments?: [author: string, text: string][];
}

const CARRIERS = ['Nordbud', 'Veloxa', 'Kestrel Cargo', 'Alpenpaket', 'Rapido Sur', 'Baltika Post'];
const CARRIER_WORK = [
  ['move bookings to the v3 endpoint', 'They switch off v2 in the spring.'],
  ['renew tokens before they expire', 'The first call after an hour fails.'],
  ['map the "held at customs" status', 'We show it as unknown.'],
  ['send weight, length and girth', 'They bill oversize without them.'],
  ['respect the rate limit', 'We get 429 at the evening peak.'],
];

const carrierIssues = CARRIER_WORK.flatMap(([work, body]) =>
  CARRIERS.map((carrier) => ({ title: `${carrier}: ${work}`, body })),
).map(
  (issue, at): SeedIssue => ({
    ...issue,
    labels: at % 5 === 1 ? ['carrier-api', 'bug'] : ['carrier-api'],
    milestone: at % 7 === 3 ? 'Backlog' : undefined,
    assignee: at % 10 === 4 ? 'priya' : undefined,
    closed: at === 12,
  }),
);

/** What happened, the parcels that were late, the euros refunded, and whether the issue is closed. */
export const INCIDENTS: [what: string, parcels: number, refunded: number, closed?: boolean][] = [
  ['label printers offline in Malmö', 212, 1340],
  ['pickups missed in Ghent', 87, 615],
  ['customs forms rejected', 143, 2278],
  ['duplicate bookings after a deploy', 58, 931, true],
  ['tracking mails sent twice', 19, 74],
  ['sorter jam in Leipzig', 406, 3152],
  ['wrong postcodes on Irish labels', 64, 489],
  ['booking queue stalled overnight', 331, 1867],
  ['lockers reported as full', 45, 203],
  ['expired certificate at Veloxa', 178, 1096],
  ['scales off by 200 g in Porto', 92, 358, true],
  ['returns routed to the old depot', 73, 842],
  ['manifests not sent on Friday', 264, 1719],
  ['barcodes too faint to scan', 121, 567],
  ['express parcels booked as economy', 156, 2431],
  ['address check timed out', 38, 126],
  ['cut-off ignored the clock change', 109, 794],
];

const incidentIssues = INCIDENTS.map(
  ([what, parcels, refunded, closed], at): SeedIssue => ({
    title: `Incident: ${what}`,
    body: `It lasted ${35 + at * 13} minutes and delayed ${parcels} parcels.\n\n${
      [
        `We refunded €${refunded} to customers.`,
        `Customers claimed €${refunded + 260}, of which we refunded €${refunded}.`,
        `Refunds came to €${refunded}. Overtime cost another €${parcels * 3}.`,
      ][at % 3]
    }`,
    labels: ['incident'],
    closed,
  }),
);

const SCREENS = [
  'Parcel list',
  'Pickup calendar',
  'Address book',
  'Returns portal',
  'Invoice history',
  'Tracking page',
  'Customs wizard',
  'Depot dashboard',
  'Claims inbox',
];
const SCREEN_WORK = [
  ['is slow for large accounts', 'It takes over ten seconds to load.', 'bug'],
  ['forgets its filters', 'Going back resets them.', 'bug'],
  ['needs an export', 'Merchants copy it out by hand.', 'enhancement'],
  ['cannot be used by keyboard', 'The focus gets lost in the menu.', 'accessibility'],
  ['shows times in UTC', 'It should use the zone of the depot.', 'bug'],
  ['has no help page', 'Support explains it every week.', 'documentation'],
  ['overflows on phones', 'Seen at 360 px.', 'bug'],
];

const screenIssues = SCREEN_WORK.flatMap(([work, body, label]) =>
  SCREENS.map((screen) => ({ title: `${screen} ${work}`, body, labels: [label] })),
).map(
  (issue, at): SeedIssue => ({
    ...issue,
    milestone: at % 6 === 2 ? '2.4' : undefined,
    assignee: at % 4 === 1 ? ['devon', 'tomas', 'lena'][at % 3] : undefined,
    closed: at % 7 === 5,
  }),
);

const DEPOTS = [
  [
    'Malmö',
    'Lena',
    '2 March',
    14,
    'The two thermal printers at the loading bay still run old firmware, so they go last',
  ],
  ['Ghent', 'Devon', '9 March', 9, 'The mezzanine has no cable network, and its printers will stay on Wi-Fi for now'],
  [
    'Leipzig',
    'Tomas',
    '16 March',
    22,
    'The sorter reads labels at full belt speed, so we test it with 500 dummy parcels',
  ],
  ['Porto', 'Priya', '23 March', 7, 'Customs forms for the islands are printed on A4 and are not part of this move'],
  ['Tartu', 'Lena', '30 March', 5, 'The depot shares its line with a neighbour, who has to be told a week ahead'],
] as const;

/** 6,300 characters, in which every depot has nearly the same sentences. */
const ROLLOUT_PLAN = `## Why

The old label service renders every label as a picture, which takes about 900 ms and gives faint barcodes on worn print heads. The new one sends **printer commands** directly and needs under 80 ms. We move one depot a week, so that a bad surprise never reaches more than one of them.

> Operations asked for one thing above all: no change during a pickup window.
> If in doubt, wait for the next morning.

## Before each move

- [x] Order spare print heads
- [x] Copy the templates, and compare 50 labels of each carrier
- [ ] Brief the shift leads
  - what the new error light means
  - whom to call, see the [handbook](/fernway/handbook/wiki/On-call)

\`\`\`sh
shipctl labels compare --depot "$DEPOT" --sample 50 > report.txt
if grep -q MISMATCH report.txt; then
    echo "Do not switch $DEPOT"
fi
\`\`\`

${DEPOTS.map(
  ([depot, lead, date, printers, note]) => `## ${depot}

${lead} leads the move on ${date}, and stays on site until the last van has left. There are ${printers} printers to switch, starting with those at the packing tables. ${note}.

The old service in ${depot} stays on standby for 48 hours. During that time the shift lead may switch back without asking anyone, and should note the reason here afterwards. Labels that were printed before the switch remain valid, and nobody needs to reprint them.

We call the move finished when a full day has passed with fewer than 3 unreadable labels in 1,000, and when every carrier has accepted the evening manifest from ${depot}. Until then ${lead} posts the day's figures in this issue by 18:00. Anyone who sees a parcel with a label that will not scan should put it aside with a photo, since the label itself tells us far more than the log of the printer does.
`,
).join('\n')}
## Going back

1. Stop the queue with \`shipctl queue --pause\`.
2. Point the depot at the old service, and print *one* test label.
3. Start the queue again. Jobs that were waiting are printed in their original order.

Going back takes about five minutes. It loses no data, because both services read the same bookings and neither of them writes to the other's tables.

## Risks

| Risk | Likelihood | What we do |
| --- | --- | --- |
| A carrier rejects the new barcode | low | Send samples two weeks ahead |
| Names with accents print wrongly | medium | Test with Ångström, Çelik and Łukasz |
| A printer runs out of memory | low | Load the fonts once, at start-up |

## Afterwards

When all five depots have run for a month without going back, we shut down the old service and cancel its two servers. The templates move to this repository, where changes to them get a review like any other code. Please put questions in this thread.
`;

const singleIssues: SeedIssue[] = [
  { title: 'Rollout plan for the new label service', body: ROLLOUT_PLAN, labels: ['documentation'], assignee: 'mara' },
  {
    title: 'Saturday delivery is offered for PO boxes',
    body: 'No carrier delivers to a PO box on Saturdays, yet we charge for it.',
    labels: ['bug', 'urgent'],
    milestone: '2.4.1',
    assignee: 'tomasz',
    comments: [['tomas', 'Tomasz knows this code better, so I have handed it to him.']],
  },
  {
    title: 'Saturday delivery is missing for lockers',
    body: 'Lockers are filled on Saturdays, but the option is hidden.',
    labels: ['enhancement'],
    milestone: '2.5',
    assignee: 'lena',
  },
  { title: 'Signature pad freezes in the driver app', body: 'It happens after the tenth stop.', labels: ['bug'] },
  {
    title: 'Write a template for incident reports',
    body: 'It should ask what we refunded.',
    labels: ['documentation'],
  },
  { title: 'List the limits of each carrier API', body: 'One table would do.', labels: ['carrier-docs'] },
];

const unmixed = [...singleIssues, ...carrierIssues, ...incidentIssues, ...screenIssues];

const helpIssues: SeedIssue[] = [
  { title: '运费计算说明中的示例有误', body: '示例按 2 公斤计算，结果却是 3 公斤的价格。', labels: ['错误'] },
  { title: '翻译：退货流程', body: '英文版已更新。', labels: ['待翻译'] },
  { title: '面单打印指南的图片无法显示', body: '第三步的两张截图都打不开。', labels: ['错误'], assignee: 'wei' },
  { title: '翻译：报关单填写', body: '需要核对海关术语。', labels: ['待翻译', '紧急'], assignee: 'jing' },
  { title: '翻译：批量下单', body: '已由外包完成。', labels: ['待翻译'], closed: true },
  { title: '面单打印指南缺少热敏打印机的设置', body: '不少商家问到纸张尺寸。', labels: ['建议'] },
  { title: '翻译：理赔申请', body: '含三张表格。', labels: ['待翻译'], milestone: '春季更新' },
  { title: '翻译：快递柜取件', body: '初稿已完成。', labels: ['待审校'], assignee: 'jing' },
  { title: '打印指南里的截图打不开', body: '面单打印指南第三步只显示两个空框。', labels: ['错误'] },
  { title: '翻译：月结账单', body: '金额格式要改成中文习惯。', labels: ['待翻译'] },
  { title: '整理待翻译页面的术语表', body: '统一“面单”和“运单”的用法。', labels: ['建议'] },
  { title: '翻译：禁运物品', body: '各国清单不同。', labels: ['紧急', '待翻译'] },
  { title: '翻译：上门揽收', body: '时间段以当地为准。', labels: ['待翻译'] },
];

export const ISSUES: Record<string, SeedIssue[]> = {
  // 104 are open. The stride shares no factor with the count, so it mixes the kinds and takes each issue once.
  shipping: unmixed.map((_, at) => unmixed[(at * 37 + 11) % unmixed.length]),
  'driver-app': [
    { title: 'Scanner beeps twice', body: 'Only on the older handsets.', labels: ['bug'] },
    { title: 'Show the next three stops', body: 'Drivers want to plan where to park.', labels: ['enhancement'] },
  ],
  handbook: [],
  'help-center': helpIssues,
};
