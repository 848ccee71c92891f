// The WebGL calls of WebSurface.cpp, which also has the shaders.
import { on } from "./core.js";
import { GlyphPage } from "./glyphs.js";
import * as heap from "./heap.js";

/** @import {News, Program} from "./core.js" */
/** @typedef {{pixels: ImageData, columns: number, rows: number, version: number}} Image */
/** @typedef {"screen" | "cells" | "texel"} Uniform */

const vertexBytes = 20;

/** All that the driver holds. A phone drops it at will, and it is then made again. */
class Driver {
  #gl;
  #programs;
  /** @type {Map<Image | GlyphPage, {texture: WebGLTexture, version: number}>} */
  #textures = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {News["shaders"]} shaders
   */
  constructor(gl, { plain, textured, glyphs, quadCorners, mostQuads }) {
    this.#gl = gl;
    this.#programs = {
      plain: this.#link(plain),
      textured: this.#link(textured),
      glyphs: this.#link(glyphs),
    };
    const quads = Array.from({ length: mostQuads }, (_, quad) => quad);
    const corners = quads.flatMap((quad) => quadCorners.map((corner) => 4 * quad + corner));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(corners), gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, vertexBytes, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, vertexBytes, 8);
    gl.vertexAttribPointer(2, 2, gl.FLOAT, false, vertexBytes, 12);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    gl.enable(gl.SCISSOR_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {Image | GlyphPage | undefined} ink
   * @param {boolean} isText
   * @param {Uint8Array} quads
   */
  draw(ink, isText, quads) {
    const gl = this.#gl;
    const set = this.#programs[isText ? "glyphs" : ink ? "textured" : "plain"]();
    set("screen", gl.canvas.width, gl.canvas.height);
    if (ink) {
      const [pixels, columns, rows] =
        ink instanceof GlyphPage ? [ink.canvas, 1, 1] : [ink.pixels, ink.columns, ink.rows];
      this.#bind(ink, pixels);
      set("cells", columns, rows);
      set("texel", columns / pixels.width, rows / pixels.height);
    }
    gl.bufferData(gl.ARRAY_BUFFER, quads, gl.STREAM_DRAW);
    gl.drawElements(gl.TRIANGLES, (6 * quads.length) / (4 * vertexBytes), gl.UNSIGNED_SHORT, 0);
  }

  /** @param {Image | GlyphPage} ink */
  release(ink) {
    this.#gl.deleteTexture(this.#textures.get(ink)?.texture ?? null);
    this.#textures.delete(ink);
  }

  /**
   * @param {Image | GlyphPage} ink
   * @param {ImageData | HTMLCanvasElement} pixels
   */
  #bind(ink, pixels) {
    const gl = this.#gl;
    const { version } = ink;
    const known = this.#textures.get(ink);
    const texture = known?.texture ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known?.version === version) return;
    // An image's bytes are premultiplied already.
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, ink instanceof GlyphPage);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    this.#textures.set(ink, { texture, version });
  }

  /**
   * Returns a function that selects the program, and gives a setter of its uniforms.
   * @param {Program} source
   * @returns {() => (uniform: Uniform, x: number, y: number) => void}
   */
  #link({ vertex, fragment }) {
    const gl = this.#gl;
    const program = gl.createProgram();
    for (const [kind, code] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ])) {
      const shader = gl.createShader(kind);
      if (!shader) continue;
      gl.shaderSource(shader, code);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    // Asked only at the first use, so that the driver compiles while the page connects.
    /** @type {Partial<Record<Uniform, WebGLUniformLocation | null>>} */
    const places = {};
    return () => {
      gl.useProgram(program);
      return (uniform, x, y) => {
        if (!(uniform in places)) places[uniform] = gl.getUniformLocation(program, uniform);
        gl.uniform2f(places[uniform] ?? null, x, y);
      };
    };
  }
}

/**
 * The module's imports. Throws if the browser cannot draw.
 * @param {HTMLCanvasElement} canvas
 * @returns {Record<string, (...numbers: number[]) => unknown>}
 */
export function surfaceOn(canvas) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) {
    throw new Error(
      "This browser lacks WebGL 2, or has it turned off. Turn on its graphics acceleration, or try another.",
    );
  }
  /** @type {Map<number, Image>} */
  const images = new Map();
  /** @type {Map<number, GlyphPage>} */
  const pages = new Map();
  /** @type {Driver | undefined} */
  let driver;

  on("shaders", (shaders) => {
    const start = () => (driver = new Driver(gl, shaders));
    canvas.addEventListener("webglcontextrestored", start);
    start();
  });
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
  });

  /** @param {number} color 0xRRGGBBAA */
  const cover = (color) => {
    /** @param {number} shift */
    const channel = (shift) => ((color >>> shift) & 0xff) / 0xff;
    gl.clearColor(channel(24), channel(16), channel(8), 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  };

  return {
    upload(id, at, width, height, columns, rows) {
      const rgba = heap.view(Uint8ClampedArray, at, 4 * width * height).slice();
      images.set(id, { pixels: new ImageData(rgba, width, height), columns, rows, version: 0 });
    },
    patch(id, left, top, at, width, height) {
      const image = images.get(id);
      if (!image) return;
      for (let row = 0; row < height; ++row) {
        const start = 4 * ((top + row) * image.pixels.width + left);
        image.pixels.data.set(heap.bytes(at + 4 * width * row, 4 * width), start);
      }
      ++image.version;
    },
    release(id) {
      const image = images.get(id);
      if (image) driver?.release(image);
      images.delete(id);
    },
    glyph(letter, size, into) {
      const page = pages.get(size) ?? new GlyphPage(size);
      pages.set(size, page);
      heap.view(Float32Array, into, 9).set(page.glyph(letter));
    },
    forgetGlyphs() {
      for (const page of pages.values()) driver?.release(page);
      pages.clear();
    },
    clear(width, height) {
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.scissor(0, 0, width, height);
      cover(0);
    },
    setView(left, top, width, height) {
      gl.scissor(left, canvas.height - top - height, width, height);
    },
    cover,
    draw(image, glyphSize, isPage, at, count) {
      const ink = glyphSize === 0 ? images.get(image) : pages.get(glyphSize);
      driver?.draw(ink, glyphSize !== 0 || isPage !== 0, heap.bytes(at, 4 * vertexBytes * count));
    },
  };
}
