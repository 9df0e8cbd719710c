import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Exchange } from '../../../src/llm/exchange';
import { z } from '../../../src/zod';
import { t } from '../../messaging/i18n';
import { readExchange } from '../../storage/exchanges';
import { CopyButton } from '../components/button';
import { Facts } from '../components/facts';
import { Fold } from '../components/fold';
import { dotted, formatDuration, formatSize, formatUsage } from '../format';

const partSchema = z.object({ text: z.string().optional(), image_url: z.object({ url: z.string() }).optional() });
const bodySchema = z.object({
  messages: z.array(z.object({ role: z.string(), content: z.union([z.string(), z.array(partSchema)]) })),
});

/** One request to the model and its response, as they went over the wire. */
export function Inspector({ runId, seq }: { runId: string; seq: number }): VNode | null {
  const [stored, setStored] = useState<{ exchange?: Exchange }>();
  useEffect(() => {
    void readExchange(runId, seq).then((exchange) => setStored({ exchange }));
  }, [runId, seq]);
  if (!stored) return null;
  if (!stored.exchange) return <p class="hint">{t('panel_pruned')}</p>;

  const { request, response, failure, usage, firstByteMs, totalMs } = stored.exchange;
  const { text, screenshot } = readPrompt(request.body);
  const times = { first: formatDuration(firstByteMs), total: formatDuration(totalMs) };
  return (
    <div class="inspector">
      <Facts
        rows={[
          [request.method, request.url],
          [
            t('panel_response'),
            dotted(response && `HTTP ${response.status}`, failure, t('panel_response_time', times)),
          ],
          [t('panel_tokens_label'), usage && formatUsage(usage)],
        ]}
      />
      {screenshot && <img src={screenshot} alt={t('panel_picture')} />}
      <Raw title={t('panel_prompt')} text={text} />
      <Raw title={t('panel_request_body')} text={request.body} headers={request.headers} />
      {response && <Raw title={t('panel_response_body')} text={response.body} headers={response.headers} />}
    </div>
  );
}

function Raw({ title, text, headers }: { title: string; text: string; headers?: Record<string, string> }): VNode {
  const head = Object.entries(headers ?? {}).map(([name, value]) => `${name}: ${value}\n`);
  return (
    <Fold summary={dotted(title, formatSize(new Blob([text]).size))}>
      <div class="raw">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard. */}
        <pre tabIndex={0}>
          {head.length > 0 && <span class="headers">{head}</span>}
          <code>{text}</code>
        </pre>
        <CopyButton text={text} label={t('panel_copy')} />
      </div>
    </Fold>
  );
}

function readPrompt(body: string): { text: string; screenshot?: string } {
  const messages = bodySchema.safeParse(JSON.parse(body)).data?.messages ?? [];
  const parts = messages.flatMap(({ role, content }): z.infer<typeof partSchema>[] => [
    { text: `── ${role} ──` },
    ...(typeof content === 'string' ? [{ text: content }] : content),
  ]);
  return {
    text: parts.flatMap(({ text }) => text ?? []).join('\n'),
    screenshot: parts.map(({ image_url }) => image_url?.url).find((url) => url?.startsWith('data:image/')),
  };
}
