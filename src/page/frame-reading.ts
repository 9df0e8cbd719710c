/** An `<iframe>`, as its parent document knows it. */
export interface ChildFrame {
  key: string;
  title: string;
}

/** What the worker can ask a frame to read. */
export interface FrameReading {
  lookFor(index: number): { held: boolean; frames: ChildFrame[] };
  postFrameKeys(keys: string[]): void;
  receivedFrameKey(ms: number): Promise<string | undefined>;
}
