import type { TraceSpan } from '../../model/assist';

export interface ExportRequest {
  url: string;
  /** A span comes after the one around it. */
  spans: readonly TraceSpan[];
}

export interface ExportReply {
  failure?: string;
}
