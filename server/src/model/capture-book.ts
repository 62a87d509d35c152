import type { Doubt } from './answer';
import type { Coverage } from './coverage';
import type { CaptureRequest, CaptureSummary } from './stored-capture';

export interface CaptureImport {
  /** One for each runner in the file. */
  imported: CaptureSummary[];
  replaced: CaptureSummary[];
  /** The earlier captures that stay in use. */
  kept: CaptureSummary[];
}

/** The imported coverage. What reads a file rejects with a UsageError when it cannot be used, and changes nothing. */
export interface CaptureBook {
  import(request: CaptureRequest, signal?: AbortSignal): Promise<CaptureImport & { doubts: Doubt[] }>;
  /** Joins a file to the workspace, and keeps nothing. */
  read(request: CaptureRequest, signal?: AbortSignal): Promise<Coverage>;
  /** Returns how many captures there were. */
  clear(): number;
}
