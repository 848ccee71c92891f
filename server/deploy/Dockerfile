# From the root of the source tree: docker build -f server/deploy/Dockerfile -t tickwire .
FROM debian:12 AS build
COPY scripts/setup /source/scripts/setup
RUN /source/scripts/setup page
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DTICKWIRE_BUILD_VIEWER=OFF -DBUILD_TESTING=OFF \
      -DTICKWIRE_PAGE=ON \
 && cmake --build /build --target tickwire \
 && strip /build/bin/tickwire

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends libfmt9 libpng16-16 \
      libprometheus-cpp-core1.0 libsodium23 libspdlog1.10 libtomlplusplus3 libutf8proc2 libzstd1 \
      zlib1g \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o 10001 -g 10001 /var/lib/tickwire
COPY --from=build /build/bin/tickwire /usr/local/bin/tickwire

USER 10001:10001
# The key is kept in $XDG_STATE_HOME/tickwire. Mount a volume there to keep it and the recordings.
ENV XDG_STATE_HOME=/var/lib
VOLUME /var/lib/tickwire
EXPOSE 7777/udp 7777/tcp
ENTRYPOINT ["tickwire"]
CMD ["serve", "pong", "--bind", "0.0.0.0", "--record", "/var/lib/tickwire/matches"]
