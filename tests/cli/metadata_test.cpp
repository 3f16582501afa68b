// What a result keeps of its source beside the pixels, as ExifTool and FFmpeg read it.
#include "tests/cli/cli.hpp"

namespace tt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Tags : public Cli {};

TEST_F(Tags, APhotographKeepsItsOwnAndLosesThePrivateOnes) {
  take({"exif.jpg"});
  tool(
      "exiftool -q -overwrite_original -ExposureTime=1/250 -ExifIFD:SerialNumber=SECRET1 -XMP-aux:SerialNumber=SECRET2 "
      "-XMP:Rating=4 "
      "-XMP:GPSLongitude=12.5 -XMP:Creator=Someone -IFD0:Orientation#=6 -XMP-tiff:Orientation#=6 -ThumbnailImage<=" +
      case_file("no-end-marker.jpg") + " exif.jpg");
  for (const std::string name : {"o.jpg", "o.png", "o.tif", "o.webp", "o.avif", "o.jxl"}) {
    SCOPED_TRACE(name);
    EXPECT_THAT(succeed("apply exif.jpg -f invert -o " + name).err, HasSubstr("position (GPS) and serial numbers"));
    succeed("apply " + name + " -o again.jpg");
    for (const std::string& file : Words{name, "again.jpg"}) {
      EXPECT_EQ(tool("exiftool -s3 -Make -Copyright -DateTimeOriginal -ExposureTime -Rating -Creator " + file),
                "Maker\nMade-up Owner\n2024:01:02 03:04:05\n1/250\n4\nSomeone\n");
      EXPECT_NEAR(load_picture(folder / file).metadata.dpi, 300, 0.01);
      EXPECT_THAT(tool("exiftool -a " + file), AllOf(Not(HasSubstr("GPS")), Not(HasSubstr("SECRET")),
                                                     Not(HasSubstr("Rotate")), Not(HasSubstr("Thumbnail"))));
    }
    succeed("apply exif.jpg --metadata all -o " + name);
    EXPECT_THAT(tool("exiftool -a " + name), AllOf(HasSubstr("GPS Latitude Ref"), HasSubstr("SECRET1"),
                                                   HasSubstr("SECRET2"), Not(HasSubstr("Thumbnail"))));
    succeed("apply exif.jpg --metadata none -o " + name);
    EXPECT_EQ(tool("exiftool -s3 -Make -Rating " + name), "");
  }
  succeed("apply exif.jpg -o o.jpg");
  EXPECT_EQ(python("print(Image.open('o.jpg').info['dpi'])"), "(300, 300)\n");
}

TEST_F(Tags, PixelAspectIsKept) {
  ffmpeg(folder, "-f lavfi -i testsrc=s=64x48:d=0.1,setsar=2 wide.mp4");
  for (const std::string name : {"o.png", "o.jpg", "o.tif", "o.exr", "o.webp", "o.avif", "o.jxl"}) {
    succeed("apply wide.mp4 -o " + name);
    EXPECT_NEAR(load_picture(folder / name).metadata.pixel_aspect, 2, 1e-3) << name;
  }
  EXPECT_EQ(python("print(Image.open('o.png').info['aspect'], Image.open('o.jpg').info['jfif_density'])"),
            "(100000, 200000) (600, 1200)\n");
  EXPECT_EQ(tool("exiftool -s3 -PixelAspectRatio o.exr"), "2\n");
}

TEST_F(Tags, GeoreferencingStaysWhileTheGeometryDoes) {
  python(
      "tifffile.imwrite('map.tif', np.zeros((8, 8), np.float32), extratags=[(33550, 'd', 3, (30, 30, 0)), (33922, 'd', "
      "6, (0, 0, 0, 5e5, 4e6, 0)),"
      "(34735, 'H', 8, (1, 1, 0, 1, 3072, 0, 1, 32633)), (42113, 's', 0, '-9999')])");
  const auto referencing = [&](const std::string& name) {
    return python("print(tifffile.TiffFile('" + name + "').geotiff_metadata)");
  };
  succeed("apply map.tif -f gaussian -o same.tif");
  EXPECT_EQ(referencing("same.tif"), referencing("map.tif"));
  succeed("apply map.tif -f flip -o moved.tif");
  EXPECT_EQ(referencing("moved.tif"), "None\n");
}

TEST_F(Tags, AVideoKeepsItsSoundSubtitlesChaptersAndTitle) {
  write_file(
      folder / "tags.txt",
      ";FFMETADATA1\ntitle=Clip\nlocation=+48.1+011.5/\n[CHAPTER]\nTIMEBASE=1/10\nSTART=0\nEND=5\ntitle=Opening\n");
  ffmpeg(folder, "-i " + case_file("subtitles.mkv") +
                     " -f lavfi -i sine=d=1 -i tags.txt -map 0 -map 1 -map_metadata 2 -map_chapters 2 -c copy -c:a "
                     "pcm_s16le a.mkv");
  const std::string words = split(tool("ffmpeg -v error -i a.mkv -f srt -"), "\n").at(2);
  for (const std::string name : {"o.mkv", "o.mp4", "o.mov", "o.webm"}) {
    SCOPED_TRACE(name);
    EXPECT_THAT(succeed("apply a.mkv -f invert -o " + name).err, HasSubstr("position"));
    EXPECT_THAT(tool("ffprobe -v error -show_format -show_chapters " + name),
                AllOf(HasSubstr("=Clip"), HasSubstr("Opening"), Not(HasSubstr("+48.1"))));
    EXPECT_THAT(tool("ffmpeg -v error -i " + name + " -f srt -"), HasSubstr(words));
    ffmpeg(folder, "-i " + name + " -ar 8000 -f f32le sound.bin");
    const std::vector<double> sound =
        numbers("a = np.fromfile('sound.bin', 'f4'); print(len(a), abs(np.fft.rfft(a[:8000], 8000)).argmax())");
    EXPECT_NEAR(sound.at(0), 8000, 400);
    EXPECT_EQ(sound.at(1), 440);
  }
}

TEST_F(Tags, AVideoKeepsItsFieldOrder) {
  for (const std::string top : {"0", "1"}) {
    ffmpeg(folder, "-f lavfi -i testsrc=s=64x48:d=0.2 -pix_fmt yuv420p -flags +ildct -top " + top + " a.mp4");
    succeed("apply a.mp4 -o o.mp4");
    EXPECT_THAT(tool("ffprobe -v error -show_entries frame=interlaced_frame,top_field_first -of csv o.mp4"),
                testing::StartsWith("frame,1," + top));
  }
}

TEST_F(Tags, AVideoKeepsItsHdrMetadata) {
  ffmpeg(folder,
         "-f lavfi -i testsrc=s=64x48:d=0.2 -pix_fmt yuv420p10le "
         "-vf setparams=color_trc=smpte2084:color_primaries=bt2020:colorspace=bt2020nc -c:v libx265 "
         "-x265-params "
         "master-display=G(8500,39850)B(6550,2300)R(35400,14600)WP(15635,16450)L(40000000,50):max-cll=1500,300 a.mp4");
  for (const std::string name : {"o.mp4", "o.mkv", "o.webm"}) {
    succeed("apply a.mp4 -o " + name);
    EXPECT_THAT(tool("ffprobe -v error -show_streams " + name),
                AllOf(HasSubstr("max_content=1500"), HasSubstr("max_luminance=4000")))
        << name;
    EXPECT_THAT(succeed("info " + name).out, HasSubstr("PQ, Rec. 2020, 1500 nits"));
  }
}

TEST_F(Tags, NumberedFilesThatPlayAsAClipKeepTheirOwn) {
  for (const std::string number : {"0", "1"}) {
    std::filesystem::copy_file(case_file("exif.jpg"), folder / ("in" + number + ".jpg"));
    tool(fmt::format("exiftool -q -overwrite_original -Artist=Artist{0} in{0}.jpg", number));
  }
  succeed("apply in%d.jpg -f temporal-average -o out%d.png");
  EXPECT_EQ(tool("exiftool -s3 -q -Artist -GPSLatitude out0.png out1.png"), "Artist0\nArtist1\n");
}

TEST_F(Tags, ABigTiffKeepsThem) {
  const Picture photograph = load_picture(case_file("exif.jpg"));
  write_file(folder / "big.tif", "");
  SeriesWriter writer(folder / "big.tif", "big.tif", {1 << 30});  // So many pages would pass 4 GiB.
  writer.add(photograph.frame, 0, {.metadata = photograph.metadata, .metadata_policy = MetadataPolicy::all});
  EXPECT_THAT(writer.finish(), testing::IsEmpty());
  EXPECT_EQ(python("print(tifffile.TiffFile('big.tif').is_bigtiff)"), "True\n");
  EXPECT_EQ(tool("exiftool -s3 -DateTimeOriginal big.tif"), "2024:01:02 03:04:05\n");
  // ExifTool misnames the GPS tags of any BigTIFF.
  EXPECT_EQ(python("print(tifffile.TiffFile('big.tif').pages[0].tags['GPSTag'].value['GPSLatitudeRef'])"), "N\n");
}

TEST_F(Tags, ALaterFrameWarnsOfWhatTheFirstDidNotLose) {
  python("[np.save(f'f{i}.npy', np.full((4, 4, 3), v, np.float32)) for i, v in enumerate((0.5, 2, 3))]");
  WarningSet warnings;
  EXPECT_EQ(warnings.add({"3 pixels were clipped"}).size(), 1);
  EXPECT_THAT(warnings.add({"12 pixels were clipped", "it has no alpha"}), testing::ElementsAre("it has no alpha"));
  EXPECT_THAT(succeed("apply f%d.npy --frames 3 -o o%d.png").err, HasSubstr("16 pixels outside 0..1 were clipped"));
}

}  // namespace
}  // namespace tt::test
