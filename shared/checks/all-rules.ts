import type { CheckRule } from './rule';
import { adoptInvalid } from './rules/adopt-invalid';
import { beforePatchTuesday } from './rules/before-patch-tuesday';
import { classificationInvalid } from './rules/classification-invalid';
import { clockChange } from './rules/clock-change';
import { codeUnread } from './rules/code-unread';
import { dateInvalid } from './rules/date-invalid';
import { durationOutOfRange } from './rules/duration-out-of-range';
import { durationUndocumented } from './rules/duration-undocumented';
import { eventInvalid } from './rules/event-invalid';
import { expired } from './rules/expired';
import { exportRootInvalid } from './rules/export-root-invalid';
import { extraRunMisplaced } from './rules/extra-run-misplaced';
import { freezeConflict } from './rules/freeze-conflict';
import { freezeInvalid } from './rules/freeze-invalid';
import { groupNeedsTerraform } from './rules/group-needs-terraform';
import { horizonNear } from './rules/horizon-near';
import { kbNumberInvalid } from './rules/kb-number-invalid';
import { keyMisspelt } from './rules/key-misspelt';
import { layoutNeedsEmbed } from './rules/layout-needs-embed';
import { limitExceeded } from './rules/limit-exceeded';
import { machineInvalid } from './rules/machine-invalid';
import { machinePatchMode } from './rules/machine-patch-mode';
import { machineUncovered } from './rules/machine-uncovered';
import { machineUnknown } from './rules/machine-unknown';
import { nameInvalid } from './rules/name-invalid';
import { notPatching } from './rules/not-patching';
import { offsetMismatch } from './rules/offset-mismatch';
import { patchGap } from './rules/patch-gap';
import { patchModeMissing } from './rules/patch-mode-missing';
import { pauseDue } from './rules/pause-due';
import { pauseInvalid } from './rules/pause-invalid';
import { pauseShort } from './rules/pause-short';
import { pausesEnd } from './rules/pauses-end';
import { rebootInvalid } from './rules/reboot-invalid';
import { recurrenceInvalid } from './rules/recurrence-invalid';
import { regionUnknown } from './rules/region-unknown';
import { ringOrder } from './rules/ring-order';
import { ringUnknown } from './rules/ring-unknown';
import { runbookInvalid } from './rules/runbook-invalid';
import { scheduleUnassigned } from './rules/schedule-unassigned';
import { scopeInvalid } from './rules/scope-invalid';
import { scopeUnpatched } from './rules/scope-unpatched';
import { secondAssignment } from './rules/second-assignment';
import { secretInvalid } from './rules/secret-invalid';
import { serviceRetired } from './rules/service-retired';
import { settingInvalid } from './rules/setting-invalid';
import { settingUnused } from './rules/setting-unused';
import { shortMonth } from './rules/short-month';
import { skipUnmatched } from './rules/skip-unmatched';
import { startDrifts } from './rules/start-drifts';
import { startGoesStale } from './rules/start-goes-stale';
import { startSkipped } from './rules/start-skipped';
import { tagInvalid } from './rules/tag-invalid';
import { tagKeyCase } from './rules/tag-key-case';
import { tagMistyped } from './rules/tag-mistyped';
import { timeZoneDiverges } from './rules/time-zone-diverges';
import { timeZoneUnknown } from './rules/time-zone-unknown';
import { updateConflict } from './rules/update-conflict';
import { valueDrifts } from './rules/value-drifts';
import { valueUnknown } from './rules/value-unknown';
import { windowOverlap } from './rules/window-overlap';

export const rules: readonly CheckRule[] = [
  nameInvalid,
  recurrenceInvalid,
  durationOutOfRange,
  timeZoneUnknown,
  dateInvalid,
  startSkipped,
  classificationInvalid,
  patchModeMissing,
  rebootInvalid,
  machineInvalid,
  scopeInvalid,
  runbookInvalid,
  tagInvalid,
  settingInvalid,
  exportRootInvalid,
  adoptInvalid,
  groupNeedsTerraform,
  layoutNeedsEmbed,
  pauseInvalid,
  pauseDue,
  eventInvalid,
  secretInvalid,
  serviceRetired,
  expired,
  startDrifts,
  startGoesStale,
  offsetMismatch,
  valueUnknown,
  codeUnread,
  durationUndocumented,
  tagKeyCase,
  tagMistyped,
  regionUnknown,
  valueDrifts,
  timeZoneDiverges,
  beforePatchTuesday,
  clockChange,
  shortMonth,
  ringOrder,
  ringUnknown,
  freezeConflict,
  freezeInvalid,
  patchGap,
  pausesEnd,
  pauseShort,
  skipUnmatched,
  extraRunMisplaced,
  scheduleUnassigned,
  windowOverlap,
  machineUncovered,
  machinePatchMode,
  machineUnknown,
  secondAssignment,
  limitExceeded,
  scopeUnpatched,
  horizonNear,
  kbNumberInvalid,
  updateConflict,
  keyMisspelt,
  settingUnused,
  notPatching,
];
