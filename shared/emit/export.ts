import { checkProject, scheduleIndexOf } from '../checks/check';
import { isError, setTo, type Finding } from '../diagnostics/finding';
import { inProject } from '../diagnostics/origin';
import { ownPlaces, type Project } from '../project/read/project';
import type { ProjectFile } from '../project/schema';
import { isKnown, valueOf } from '../schedule/field';
import type { Instant } from '../time/calendar';
import { checkAdoption } from './adoption/check';
import { claimsOf } from './adoption/claims';
import { adoptionNotices } from './adoption/notices';
import { armTemplate, emitArm } from './arm/root';
import { deploymentOf, type Files, type Target } from './deployment';
import { exportNotices } from './notices';
import { terraformOf } from './terraform/calls';
import { emitTerraform } from './terraform/root';

export interface ExportOptions extends Target {
  /** Relative to the project file. */
  readonly out: string;
}

/** What was asked for, else the project's defaults, else ours. */
export function exportOptions(file: ProjectFile, asked: Partial<Target> = {}): ExportOptions {
  const format = asked.format ?? file.export?.format ?? 'terraform';
  const layout = format === 'arm' ? 'root' : (asked.layout ?? file.export?.layout ?? 'root');
  const usual = layout === 'embed' ? '.' : format === 'arm' ? 'arm' : 'terraform';
  // A template sent to the folder of the Terraform code would remove that code, and the other way round.
  const isSameLanguage = (format === 'arm') === (file.export?.format === 'arm');
  return { format, layout, out: (isSameLanguage && file.export?.out?.trim()) || usual };
}

function checkOneGroup({ file, azure }: Project): Finding[] {
  const shared = valueOf(azure.resourceGroup)?.toLowerCase();
  return ownPlaces(file).flatMap(([schedule, { resourceGroup }]): Finding[] => {
    const own = valueOf(resourceGroup);
    if (!own || own.toLowerCase() === shared) return [];
    const message = `A template is deployed to one resource group, so this cannot go to ${own}. Export Terraform, or give it a project of its own.`;
    return [
      {
        code: 'group-needs-terraform',
        severity: 'error',
        message,
        schedule,
        origin: resourceGroup.origin,
        fixes: [],
      },
    ];
  });
}

/** Errors that only this way of exporting has. */
function checkTarget(project: Project, { format, layout }: Target): Finding[] {
  if (format === 'arm') return checkOneGroup(project);
  if (layout === 'embed') return [];
  const { schedules } = project;
  return schedules.flatMap(({ name, machines }) =>
    machines.filter(isKnown).flatMap(({ value, origin }): Finding[] => {
      if (value.by !== 'expression') return [];
      const message = `${value.expression} exists only in your own root module. Export with the embed layout, or name the machine by its ID.`;
      const fixes = [setTo('Use the embed layout', inProject('export', 'layout'), 'embed')];
      return [{ code: 'layout-needs-embed', severity: 'error', message, schedule: name, origin, fixes }];
    }),
  );
}

/** Every finding that bears on an export to this target, errors first. */
export function checkForExport(project: Project, target: Target, now: Instant): Finding[] {
  return [...checkTarget(project, target), ...checkAdoption(project), ...checkProject(project, now)];
}

export interface Export {
  readonly findings: readonly Finding[];
  /** Null when an error stops the export. The files depend on the project alone, never on `now`. */
  readonly files: Files | null;
  readonly notices: readonly string[];
  /** The resources that the project adopts and this export would not keep. The notices begin with these. */
  readonly notKept: readonly string[];
}

export function exportProject(project: Project, target: Target, now: Instant): Export {
  const findings = checkForExport(project, target, now);
  if (findings.some(isError)) return { findings, files: null, notices: [], notKept: [] };
  const deployment = deploymentOf(project);
  const claims = claimsOf(project, deployment, target);
  const files = target.format === 'arm' ? emitArm(deployment) : emitTerraform(deployment, target, claims);
  const { notKept, advice } = adoptionNotices(claims, target);
  const notices = [...notKept, ...advice, ...exportNotices(deployment, target, now)];
  return { findings, files, notices, notKept };
}

/** One schedule's code, or null while an error of its own is in the way. */
export function codeOfSchedule(
  project: Project,
  index: number,
  target: Target,
  findings: readonly Finding[],
): string | null {
  const isInTheWay = (finding: Finding): boolean =>
    isError(finding) && scheduleIndexOf(finding.origin) === index && finding.code !== 'layout-needs-embed';
  if (findings.some(isInTheWay)) return null;
  const deployment = deploymentOf({ ...project, schedules: project.schedules.slice(index, index + 1) });
  if (target.format === 'arm') return armTemplate(deployment);
  return terraformOf(deployment, target);
}

/** Tells one export from another that might be sent to the same folder. */
export function describeExport({ name }: ProjectFile, { format, layout }: Target): string {
  return `${name} as ${format}${layout === 'embed' ? ', embedded' : ''}`;
}
