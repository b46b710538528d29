FROM node:26-slim AS build
WORKDIR /src
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm pack --ignore-scripts
# onnxruntime-node ships its CPU build in the package. Its install script only downloads CUDA files.
RUN npm install --prefix /app --ignore-scripts ./vayl-ts-*.tgz onnxruntime-node@1.31.1 \
    && rm -rf /app/node_modules/onnxruntime-node/bin/*/darwin /app/node_modules/onnxruntime-node/bin/*/win32

FROM node:26-slim
COPY --from=build /app /app
RUN install -d -o node -g node /data
ENV PATH=/app/node_modules/.bin:$PATH \
    NODE_ENV=production \
    VAYL_HOST=0.0.0.0 \
    VAYL_LOG_FORMAT=json \
    VAYL_DB=/data/store \
    VAYL_MODELS=/data/models
# The image's own user, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.VAYL_PORT || 8080}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["vayl"]
CMD ["serve"]
