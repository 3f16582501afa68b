// Every filter, with values that make it do something. A test fails if one is missing.
#pragma once

#include <string>
#include <vector>

#include "engine/runtime/processor.hpp"

namespace tt::test {

/// These examples keep the image's size, so that they can be chained in any order.
inline const std::vector<std::string> filter_examples{
    "exposure:stops=-0.7",
    "white-balance:temperature=0.4,tint=-0.2",
    "levels:black=0.1,white=0.9,gamma=0.8,out_black=0.05",
    "contrast:amount=1.3,pivot=0.4",
    "hue-saturation:hue=40,saturation=0.8",
    "color-matrix:matrix=0.5 0.3 0.1 0.05; 0.2 0.7 0 0; 0 -0.2 0.9 0.1",
    "vignette:amount=0.8",
    "invert",
    "threshold:level=0.2",
    "threshold:method=otsu",
    "threshold:method=adaptive,radius=3",
    "tonemap",
    "srgb-decode",
    "srgb-encode",
    "convert-color:to=display-p3",
    "lut:file=/example.cube",
    "curves:points=0 0.1; 0.3 0.5; 0.8 0.6; 1 1",
    "curves:red=0.1 0; 0.5 0.7; 0.9 1",
    "normalize",
    "normalize:low=2.5,high=90",
    "normalize:mean=0.2,deviation=2",
    "equalize",
    "clahe:tiles=3,channels=each",
    "grayscale",
    "swizzle:order=bgra",
    "colormap",
    "colormap:map=diverging,low=-0.5",
    "expr:value=mix(c, w, k) * (r > 2 ? 0 : 1 - x / width / 2),k=0.3",
    "multiply:with=w",
    "blend:with=w,mode=overlay,mask=w",
    "difference:with=w",
    "flip-error:with=w",
    "gaussian:sigma=2",
    "box:radius=3",
    "bloom:threshold=0.5,sigma=3",
    "unsharp",
    "convolve:kernel=0.1 0.2 0; -0.1 0.5 0.1; 0 0.3 -0.1",
    "median",
    "bilateral:radius=2,sigma_color=0.3",
    "nlm:patch=1,search=2,strength=0.3",
    "guided:with=w",
    "guided:with=w,radius=17,epsilon=0.001",
    "guided:radius=2,epsilon=0.1",
    "noise:seed=3",
    "dilate",
    "dilate:radius=9,shape=disc",
    "erode:radius=1",
    "open:radius=1",
    "close:radius=3",
    "sobel",
    "laplacian",
    "canny:low=1.2,high=2.2",
    "flip",
    "rotate:angle=17,size=keep",
    "warp:matrix=0.9 0.1 2; -0.05 1.1 -3; 0.00001 0 1",
    "undistort:k1=-0.2,p1=0.01",
    "remap:map_x=x,map_y=y",
    "frame-difference",
    "temporal-average",
};

/// These examples run alone: they change the size, need similar frames, or would amplify an earlier stage's rounding
/// errors.
inline const std::vector<std::string> lone_examples{
    "resize:scale=0.6,method=lanczos",
    "resize:like=w",
    "crop:width=1",
    "pad:size=2,left=3,value=0.3",
    "demosaic:from=w,pattern=gbrg",
    "distance:from=mask",
    "components:from=mask",
    "components:from=mask,connectivity=4",
    "spectrum:from=w",
    "flow:with=source",
    "flow-colors:range=2",
    "stitch:with=source,map_x0=x,map_y0=y,weight0=w,map_x1=y,map_y1=x,weight1=w",
};

inline std::vector<std::string> all_examples() {
  std::vector all = filter_examples;
  all.insert(all.end(), lone_examples.begin(), lone_examples.end());
  return all;
}

/// Returns the examples of the named filters, or of all filters if none is named. Throws for an unknown name.
std::vector<std::string> examples_of(const std::vector<std::string>& filters);

/// The inputs that the examples name, for a source of this size: weights `w` in 0..0.5, a `mask`, the maps `x` and `y`
/// of a slight rotation, and a colour table.
std::vector<NamedFrame> example_inputs(const ImageDesc& source);

}  // namespace tt::test
