// `node snapshot.js SCENE WIDTH HEIGHT FILE`: a whole process that saves a scene's picture.
import { writeFileSync } from 'node:fs';
import { createCanvas } from 'shadescope/webgl';
import { scenes } from './scenes.js';

const [name, width, height, file] = process.argv.slice(2);
const canvas = await createCanvas(Number(width), Number(height));
(await scenes[name](canvas))(0);
writeFileSync(file, canvas.toBuffer());
