// What is asked of the audits, and what they give.
import type { Phrase } from '@witness/extension/page';
import type { AuditName, FindingIdentity } from '@witness/shared-schema';

export interface AuditScope {
  skip: AuditName[];
  /** Earlier findings, which are left out. */
  reported: FindingIdentity[];
  /** How many findings are wanted at most. */
  most: number;
}

export interface AuditFinding {
  audit: AuditName;
  /** Missing for the page as a whole. */
  selector?: string;
  /** The element, and what is wrong with it. */
  detail: string;
  causes: string[];
  /** Those of `detail` and `causes`, which name its elements and rules. */
  phrases: Phrase[];
  /** Of all the proposals that have this cause. */
  identities: FindingIdentity[];
}
