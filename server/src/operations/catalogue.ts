import { setupAgentOperation } from './agent-setup/setup-operation';
import { companionsOperation } from './companions-operation';
import { coverageClear, coverageDrift, coverageImport } from './coverage/import-operations';
import { coRunOperation, gapsOperation, riskOperation } from './coverage/question-operations';
import { holesOperation, routesOperation, tablesOperation } from './crossing-operations';
import { deadCodeOperation } from './dead-code-operation';
import { exploreOperation } from './explorer/explore-operation';
import { feedbackOperation } from './feedback-operation';
import { doctor, exportGraph, index, status } from './index-operations';
import { modesOperation } from './modes-operation';
import type { Operation } from './operation';
import { impactOperation, pathOperation, whyLiveOperation } from './reach-operations';
import { reviewOperation } from './review-operation';
import { scanOperation, similarOperation } from './scan-operations';
import { coverageCapture } from './runners/capture-operation';
import { scipClear, scipImport } from './scip-operations';
import { searchOperation } from './search/operation';
import { modulesOperation } from './structure/modules-operation';
import { overviewOperation } from './structure/overview-operation';
import { reportOperation } from './report/report-operation';
import { auditOperation, testsOperation } from './selection-operations';
import { callees, callers, find, implementations, outlineOperation, references } from './symbol-operations';
import { verifyOperation } from './verify-operation';

/** Each one's command, request, agent tool and reference section is made from its entry here. */
export const catalogue: readonly Operation[] = [
  index,
  status,
  doctor,
  find,
  searchOperation,
  outlineOperation,
  callers,
  callees,
  references,
  implementations,
  pathOperation,
  impactOperation,
  deadCodeOperation,
  reviewOperation,
  companionsOperation,
  verifyOperation,
  feedbackOperation,
  whyLiveOperation,
  scanOperation,
  similarOperation,
  holesOperation,
  routesOperation,
  tablesOperation,
  coverageImport,
  coverageClear,
  coverageDrift,
  gapsOperation,
  coRunOperation,
  riskOperation,
  testsOperation,
  auditOperation,
  modesOperation,
  coverageCapture,
  modulesOperation,
  overviewOperation,
  reportOperation,
  exportGraph,
  exploreOperation,
  scipImport,
  scipClear,
  setupAgentOperation,
];
