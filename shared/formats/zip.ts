import { unzipSync, type UnzipFileInfo } from 'fflate';
import { formatBytes, LIMITS, Refusal } from '../model/limits.ts';

export interface Zip {
  names: Set<string>;
  /** Refuses an archive that would expand past the limits. */
  read(wanted: (name: string) => boolean): Map<string, Uint8Array>;
}

export function openZip(bytes: Uint8Array): Zip {
  const members: UnzipFileInfo[] = [];
  try {
    unzipSync(bytes, {
      filter(member) {
        if (members.push(member) > LIMITS.files)
          throw new Refusal(`it holds more than the limit of ${LIMITS.files} files`);
        return false;
      },
    });
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('this zip archive is cut off or damaged');
  }
  const size = members.reduce((sum, { originalSize }) => sum + originalSize, 0);
  return {
    names: new Set(members.map(({ name }) => name)),
    read(wanted) {
      if (size > LIMITS.unzippedBytes)
        throw new Refusal(`it unzips to more than the limit of ${formatBytes(LIMITS.unzippedBytes)}`);
      if (size > bytes.length * LIMITS.expansion)
        throw new Refusal(`it unzips to more than the limit of ${LIMITS.expansion} times its size`);
      return new Map(Object.entries(unzipSync(bytes, { filter: ({ name }) => wanted(name) })));
    },
  };
}
