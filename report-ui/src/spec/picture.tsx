// A screenshot with its element outlined. It links to the PNG; with scripts on, it opens in the lightbox.
import type { ResultImage } from '@witness/shared-schema';
import type { VNode } from 'preact';
import { hrefOf } from '../parts/format.ts';
import { type Size, useImageSources } from './image-sources.ts';

type Box = NonNullable<ResultImage['box']>;

/** A picture taller than this share of its width is cut to the part around its element, until it is enlarged. */
const MAX_HEIGHT_RATIO = 0.8;

/** A narrow picture is drawn at its own size, so it may be as tall as one of this width. */
const NARROW_WIDTH = 640;

const share = (part: number, whole: number): string => `${((part / whole) * 100).toFixed(3)}%`;

/** Cut to the picture, so that an element as large as the page still shows all four sides. */
function Outline({ box, size }: { box: Box; size: Size }): VNode | null {
  const [left, top] = [Math.max(0, box.x), Math.max(0, box.y)];
  const width = Math.min(size.width, box.x + box.width) - left;
  const height = Math.min(size.height, box.y + box.height) - top;
  if (width < 0 || height < 0) return null;
  const style = {
    left: share(left, size.width),
    top: share(top, size.height),
    width: share(width, size.width),
    height: share(height, size.height),
  };
  return <span class="outline" style={style} />;
}

function cutTop(box: Box | undefined, size: Size, shownHeight: number): number {
  if (!box) return 0;
  const centred = box.y - Math.max(0, shownHeight - box.height) / 2;
  return Math.max(0, Math.min(centred, size.height - shownHeight));
}

interface PictureProps {
  image: ResultImage;
  alt: string;
  /** Pictures that are compared are never cut, and share one scale: that at which this width fills the frame. */
  commonWidth?: number;
}

export function Picture({ image, alt, commonWidth }: PictureProps): VNode {
  const { src, size } = useImageSources()(image.path);
  const [frame, sheet]: [Record<string, string>, Record<string, string>] = [{}, {}];
  if (size && commonWidth) sheet.width = share(size.width, commonWidth);
  else if (size) {
    const shownHeight = Math.min(size.height, Math.max(size.width, NARROW_WIDTH) * MAX_HEIGHT_RATIO);
    frame.maxWidth = `${size.width}px`;
    frame.aspectRatio = `${size.width} / ${shownHeight}`;
    sheet.marginTop = share(-cutTop(image.box, size, shownHeight), size.width);
  }
  return (
    <a class="picture" href={hrefOf(image.path)} style={frame}>
      <span class="sheet" style={sheet}>
        <img src={src} alt={alt} {...size} />
        {size && image.box && <Outline box={image.box} size={size} />}
      </span>
    </a>
  );
}
