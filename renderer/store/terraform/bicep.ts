import { useWorkingCopy } from '../workspace/working-copy';
import { askIfTrusted } from './trust';

/** Bicep builds the files as they are on disk. What it says holds through the edits that follow. */
export async function buildBicepFiles(): Promise<void> {
  const [{ buildFrom }, { filesToBuild }] = await Promise.all([
    import('../../../shared/code/read/bicep/outcome'),
    import('../../../shared/code/read/bicep/roots'),
  ]);
  const { tree, storedCode } = useWorkingCopy.getState();
  const source = { ...tree.source, files: storedCode };
  for (const path of filesToBuild(source)) {
    const build = buildFrom(source, path, await askIfTrusted('bicep.build', path));
    useWorkingCopy.setState(({ built }) => ({ built: new Map(built).set(path, build), run: null }));
  }
}
