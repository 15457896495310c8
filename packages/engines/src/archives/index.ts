export { entriesAt } from './entries-at';
export type { FileEntry } from './entry';
export { filesUnder, type FoundFile } from './folder';
export { ARCHIVE_LIMITS, ArchiveTooLarge } from './limits';
export { lockedZip } from './locked-zip';
export { fileBytes, isArchive, reportUnreadable, walkArchive } from './walk';
