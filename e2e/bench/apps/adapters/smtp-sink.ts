import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime, { type Email } from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import type { Program } from '../../serve';

export interface SmtpSink extends Program {
  port: number;
  /** `recipients` are those of the envelope, so they include Cc and Bcc. */
  received: { recipients: string[]; mail: Email }[];
}

/** Accepts all mail on a free loopback port, and passes none on. */
export async function startSmtpSink(): Promise<SmtpSink> {
  const received: SmtpSink['received'] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      buffer(stream)
        .then((raw) => PostalMime.parse(raw))
        .then((mail) => received.push({ recipients, mail }))
        .then(() => done(), done);
    },
  });
  // A client that hangs up is reported as an error of the server.
  smtp.on('error', () => {});
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  const { port } = smtp.server.address() as AddressInfo;
  return { port, received, stop: () => new Promise((resolve) => smtp.close(resolve)) };
}
