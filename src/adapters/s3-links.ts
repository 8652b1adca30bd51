import { parseS3Url, type S3Connector, s3Connector, s3Failure } from './s3-client.js';

/** Presigns the download of one object version at an s3:// URL. The signature covers the version and the name. */
export function s3Links(connect: S3Connector = s3Connector()) {
  return async (link: { location: string; versionId: string; fileName: string; seconds: number }): Promise<string> => {
    const { bucket, key } = parseS3Url(link.location);
    const { sdk, client } = await connect();
    const { getSignedUrl } = await import('@aws-sdk/s3-request-presigner');
    const download = new sdk.GetObjectCommand({
      Bucket: bucket,
      Key: key,
      VersionId: link.versionId,
      ResponseContentDisposition: `attachment; filename="${link.fileName}"`,
    });
    return getSignedUrl(client, download, { expiresIn: link.seconds }).catch((cause: unknown) => {
      throw s3Failure(link.location, 'linked to', cause);
    });
  };
}
