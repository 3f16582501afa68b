"""An example command for each filter, for the manual."""

# These make the files that the examples read.
SETUP = [
    "texeltap apply sample: -f crop:x=480,y=120,width=1120,height=840 -f resize:width=200 -o photo.png",
    "texeltap apply photo.png -f flip -o other.png",
    "texeltap apply photo.png -f 'warp:matrix=1.03 0 -3; 0 1.03 -2' -o zoomed.png",
    "texeltap apply photo.png -f noise:amount=0.08 -o noisy.png",
    "texeltap apply photo.png -f grayscale -f threshold:method=adaptive,offset=-0.02 -o mask.png",
    "texeltap apply photo.png -f 'expr:value=x%2 != y%2 ? g : y%2 ? b : r' -o bayer.png",
    "texeltap apply photo.png -f 'expr:value=x+5*sin(y/8)' -o x.npy --depth f32",
    "texeltap apply photo.png -f expr:value=y -o y.npy --depth f32",
    "texeltap apply photo.png -f expr:value=x/width -o ramp.png",
    "texeltap apply photo.png -f resize:scale=1 -o frame0.png",
    "texeltap apply zoomed.png -o frame1.png",
]

MAPS = "--input x=x.npy --input y=y.npy"

# What follows `texeltap apply`, but for the output. The first word is the picture before.
EXAMPLES = {
    "exposure": "photo.png -f exposure:stops=1",
    "white-balance": "photo.png -f white-balance:temperature=-0.8",
    "levels": "photo.png -f levels:black=0.1,white=0.7",
    "contrast": "photo.png -f contrast:amount=1.6",
    "hue-saturation": "photo.png -f hue-saturation:hue=120",
    "color-matrix": "photo.png -f 'color-matrix:matrix=0 0 1; 0 1 0; 1 0 0'",
    "vignette": "photo.png -f vignette:amount=1,radius=0.2",
    "invert": "photo.png -f invert",
    "threshold": "photo.png -f grayscale -f threshold:method=otsu",
    "tonemap": "photo.png -f srgb-decode -f tonemap:stops=1.5",
    "srgb-decode": "photo.png -f srgb-decode --color keep",
    "srgb-encode": "photo.png -f srgb-encode",
    "convert-color": "photo.png -f convert-color:to=hsv",
    "lut": "photo.png -f lut:file=look.cube",
    "curves": "photo.png -f 'curves:points=0 0; 0.3 0.55; 1 1'",
    "normalize": "photo.png -f normalize:low=5,high=90",
    "equalize": "photo.png -f equalize",
    "clahe": "photo.png -f clahe:clip=4",
    "grayscale": "photo.png -f grayscale",
    "swizzle": "photo.png -f swizzle:order=gbr",
    "demosaic": "bayer.png -f demosaic:pattern=rggb",
    "colormap": "photo.png -f colormap:map=inferno",
    "expr": "photo.png -f 'expr:value=(r - b) * gain,gain=2'",
    "multiply": "photo.png --input w=ramp.png -f multiply:with=w",
    "blend": "photo.png --input top=other.png -f blend:with=top,mode=screen",
    "difference": "photo.png --input other=zoomed.png -f difference:with=other,gain=4",
    "flip-error": "noisy.png --input clean=photo.png -f flip-error:with=clean -f colormap:map=inferno,high=0.5",
    "gaussian": "photo.png -f gaussian:sigma=2",
    "box": "photo.png -f box:radius=4",
    "bloom": "photo.png -f bloom:threshold=0.5,sigma=10,amount=2",
    "unsharp": "photo.png -f unsharp:amount=3",
    "convolve": "photo.png -f 'convolve:kernel=-2 -1 0; -1 1 1; 0 1 2'",
    "median": "noisy.png -f median:radius=2",
    "bilateral": "noisy.png -f bilateral:sigma_color=0.3",
    "nlm": "noisy.png -f nlm:strength=0.1",
    "guided": "noisy.png -f guided:radius=3,epsilon=0.02",
    "noise": "photo.png -f noise:amount=0.15,seed=1",
    "dilate": "mask.png -f dilate:shape=disc,radius=3",
    "erode": "mask.png -f erode:radius=1",
    "open": "mask.png -f open:shape=disc,radius=3",
    "close": "mask.png -f close:shape=disc,radius=3",
    "sobel": "photo.png -f sobel",
    "laplacian": "photo.png -f laplacian -f expr:value=0.5+c",
    "canny": "photo.png -f gaussian:sigma=1 -f canny:low=0.1,high=0.25",
    "distance": "mask.png -f invert -f distance -f colormap:high=15",
    "components": "mask.png -f components -f colormap:map=categorical",
    "spectrum": "photo.png -f grayscale -f spectrum -f colormap:high=6",
    "resize": "photo.png -f resize:scale=0.6",
    "crop": "photo.png -f crop:x=50,y=20,width=100,height=100",
    "pad": "photo.png -f pad:right=60,border=mirror",
    "flip": "photo.png -f flip",
    "rotate": "photo.png -f rotate:angle=20,size=keep,border=zero",
    "warp": "photo.png -f 'warp:matrix=1 0.3 -20; 0 1 0'",
    "undistort": "photo.png -f undistort:k1=0.8",
    "remap": f"photo.png {MAPS} -f remap:map_x=x,map_y=y",
    "stitch": f"photo.png --input r=other.png {MAPS} --input w=ramp.png -f invert:from=w,name=v "
    "-f stitch:from=source,with=r,map_x0=x,map_y0=y,weight0=v,map_x1=x,map_y1=y,weight1=w",
    "flow": "photo.png --input before=zoomed.png -f flow:with=before -f flow-colors:range=4",
    "flow-colors": "photo.png --input before=zoomed.png -f flow:with=before -f flow-colors:range=2",
    "frame-difference": "frame%d.png -f frame-difference:gain=4",
    "temporal-average": "frame%d.png -f temporal-average:frames=2",
}


def command_for(name: str) -> str:
    """A sequence gives a picture for each frame, and any other source one."""
    return f"texeltap apply {EXAMPLES[name]} -o {'out%d.png' if '%d' in EXAMPLES[name] else 'out.png'}"
