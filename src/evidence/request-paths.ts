import type { Paths, SubmissionRequest } from '../format/generated/types.js';

/** Where a request names the files of one kind of evidence. */
export interface RequestPaths {
  /** Each file, folder or glob, as it was typed. */
  of(request: SubmissionRequest): string[];
  /** The same request with other paths. `moved` has a list for each path that `of` gave. */
  replaced(request: SubmissionRequest, moved: string[][]): SubmissionRequest;
}

type PathKey = {
  [Key in keyof SubmissionRequest]-?: SubmissionRequest[Key] extends Paths | undefined ? Key : never;
}[keyof SubmissionRequest];

export function pathsOf(paths: Paths | undefined): string[] {
  return [paths ?? []].flat();
}

/** The paths under a top-level key. One path stays one and a list stays a list, since a supplement tells them apart. */
export function underKey(key: PathKey): RequestPaths {
  return {
    of: (request) => pathsOf(request[key]),
    replaced: (request, moved) => ({
      ...request,
      [key]: typeof request[key] === 'string' ? moved.flat().join() : moved.flat(),
    }),
  };
}

export const NO_PATHS: RequestPaths = { of: () => [], replaced: (request) => request };
