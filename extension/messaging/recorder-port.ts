// The worker opens a port to each document that it records. The recorder listens only while that port is open.

const PREFIX = 'recorder:';

export function recorderPortName(recordingId: string): string {
  return PREFIX + recordingId;
}

/** Undefined for any other port. */
export function recordingIdIn(portName: string): string | undefined {
  return portName.startsWith(PREFIX) ? portName.slice(PREFIX.length) : undefined;
}
