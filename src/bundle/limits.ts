import { GIB, limitTable, MIB } from '../base/limit-table.js';

const LIMITS = {
  // The most that S3 takes in one write, and the commit is one write.
  zipBytes: { most: 5 * GIB, words: '5 GiB for the ZIP' },
  unpackedBytes: { most: 16 * GIB, words: '16 GiB unpacked' },
  entries: { most: 50_000, words: '50,000 ZIP entries' },
  directoryBytes: { most: 32 * MIB, words: "32 MiB for the ZIP's directory" },
  pathLength: { most: 512, words: '512 characters for a path' },
  tagBytes: { most: 32 * MIB, words: '32 MiB for a manifest' },
  sealBytes: { most: MIB, words: '1 MiB for bag-info.txt and each file of the seal' },
  readBytes: { most: 512 * MIB, words: '512 MiB for a member that is read into memory' },
  infoLength: { most: 1000, words: '1,000 characters for a value in bag-info.txt' },
};

export const requireWithin = limitTable(LIMITS).within;
