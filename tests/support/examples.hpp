#pragma once

#include <string>
#include <vector>

namespace tt::test {

/// Every filter, with values that make it do something. A test fails if one is missing. `w` is a second image.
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
    "grayscale",
    "swizzle:order=bgra",
    "multiply:with=w",
    "gaussian:sigma=2",
    "sobel",
};

}  // namespace tt::test
