import type { RiskResult } from './coverage-results';
import type { ScanResult } from './scan';
import type { Scope } from './answer';
import type { OverviewResult } from './structure';

export interface ReportResult {
  /** The roots' folder names. */
  name: string;
  scope: Scope;
  overview: OverviewResult;
  scan: ScanResult;
  /** Absent when there is no history; a doubt says why. */
  risk?: RiskResult;
}
